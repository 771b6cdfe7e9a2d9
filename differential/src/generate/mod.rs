//! Makes a random Rust program from a seed. It always ends, and has one right output.

mod expressions;
mod small;
mod statements;
mod types;

use fastrand::Rng;

use types::{Declared, Type};

/// The source of a module whose `run` reports values through `probe`.
pub fn program(seed: u64) -> String {
    Generator::new(seed).program() + &Generator::new(!seed).small_functions()
}

/// A variable, or a part of one. Each `?` in its text stands for an index yet to be chosen.
#[derive(Clone)]
struct Place {
    text: String,
    ty: Type,
    writable: bool,
    /// False inside a packed struct or a mutable static.
    borrowable: bool,
}

#[derive(Clone)]
struct Function {
    name: String,
    abi: &'static str,
    parameters: Vec<Type>,
    /// A last parameter that is `&mut` this type.
    borrowed: Option<Type>,
    result: Type,
}

struct Generator {
    rng: Rng,
    /// A program keeps to a few scalar types, so that its values meet each other.
    scalars: Vec<Type>,
    declared: Vec<Declared>,
    /// Those already written, which are the only ones called: so nothing recurses.
    functions: Vec<Function>,
    scope: Vec<Place>,
    /// The labels of the loops around the code being written.
    loops: Vec<String>,
    result: Type,
    names: usize,
}

impl Generator {
    fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            scalars: Vec::new(),
            declared: Vec::new(),
            functions: Vec::new(),
            scope: Vec::new(),
            loops: Vec::new(),
            result: Type::Bool,
            names: 0,
        }
    }

    fn program(mut self) -> String {
        let mut source = String::from("use probe::{Value, each, opaque, out};\n");
        self.choose_scalars();
        for _ in 0..self.rng.u8(..3) {
            source += &self.declaration();
        }
        let mut resets = String::new();
        for _ in 0..self.rng.u8(..3) {
            source += &self.static_item(&mut resets);
        }
        for _ in 0..self.rng.u8(..3) {
            let parameters = self.several(1..=5, |this| this.any_type(1));
            let borrowed = self.chance(30).then(|| self.any_type(2));
            source += &self.function(parameters, borrowed);
        }

        let scalars = self.scalars.clone();
        source += &self.function(scalars.clone(), None);
        let inputs = self.several(6..=6, |this| this.literal(&Type::Tuple(scalars.clone())));
        let arguments: Vec<_> = (0..scalars.len()).map(|at| format!("input.{at}")).collect();
        let main = &self.functions[self.functions.len() - 1].name;
        source
            + &format!(
                "pub fn run() {{\nlet mut panicked = false;\neach(&[\n{}\n], |input| {{\n\
                 if panicked {{ unsafe {{ {resets} }} }}\npanicked = true; opaque(&mut panicked);\n\
                 out({main}({}));\npanicked = false;\n}});\nsmall::run();\n}}\n",
                inputs.join(",\n"),
                arguments.join(", ")
            )
    }

    /// LLVM takes a trap to end the program, and may drop stores before one. So each mutable static
    /// adds to the `resets` that follow a panic.
    fn static_item(&mut self, resets: &mut String) -> String {
        let (name, ty, writable) = (self.name("G"), self.any_type(2), self.chance(50));
        let keyword = if writable { "static mut" } else { "static" };
        let value = self.literal(&ty);
        let item = format!("{keyword} {name}: {ty} = {value};\n");
        if writable {
            *resets += &format!("{name} = {value}; ");
        }
        self.scope.push(Place {
            text: name,
            ty,
            writable,
            borrowable: false,
        });
        item
    }

    fn function(&mut self, parameters: Vec<Type>, borrowed: Option<Type>) -> String {
        let function = Function {
            name: self.name("f"),
            // On the PC, a panic cannot leave a plain "C" function.
            abi: if self.chance(15) {
                "extern \"C-unwind\" "
            } else {
                ""
            },
            parameters,
            borrowed,
            result: self.any_type(1),
        };
        self.result = function.result.clone();
        let statics = self.scope.len();
        let mut list: Vec<_> = (function.parameters.iter())
            .map(|ty| format!("mut {}: {ty}", self.variable(ty, true)))
            .collect();
        if let Some(ty) = &function.borrowed {
            list.push(format!("borrowed: &mut {ty}"));
            self.bring_into_scope("(*borrowed)", ty, true);
        }
        let inline = self.pick(&["", "#[inline(never)] ", "#[inline(never)] ", "#[inline] "]);
        let body = self.body();
        self.scope.truncate(statics);

        let Function {
            name, abi, result, ..
        } = &function;
        let source = format!(
            "{inline}{abi}fn {name}({}) -> {result} {{ unsafe {{\n{body}\n}} }}\n",
            list.join(", ")
        );
        self.functions.push(function);
        source
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Names a new variable, which is in scope from now on.
    fn variable(&mut self, ty: &Type, writable: bool) -> String {
        let name = self.name("v");
        self.bring_into_scope(&name, ty, writable);
        name
    }

    fn bring_into_scope(&mut self, text: &str, ty: &Type, writable: bool) {
        self.scope.push(Place {
            text: text.into(),
            ty: ty.clone(),
            writable,
            borrowable: writable,
        });
    }

    /// Runs `write`, after which the variables that it declared are out of scope.
    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let written = write(self);
        self.scope.truncate(outer);
        written
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn several<T>(
        &mut self,
        count: std::ops::RangeInclusive<u8>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.rng.u8(count)).map(|_| make(self)).collect()
    }
}
