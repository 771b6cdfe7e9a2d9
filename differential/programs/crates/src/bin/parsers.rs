//! Parsing: nom and httparse.

#![no_std]
#![no_main]

use nom::branch::alt;
use nom::character::complete::{char, i32 as number, one_of, space0};
use nom::multi::fold_many0;
use nom::number::complete::{be_f32, be_u24, le_i64};
use nom::sequence::delimited;
use nom::{IResult, Parser};
use probe::{Aligned, each, out, pairs};

probe::cases!(expressions, binary, http);

fn factor(text: &str) -> IResult<&str, i32> {
    delimited(
        space0,
        alt((number, delimited(char('('), sum, char(')')))),
        space0,
    )
    .parse(text)
}

fn product(text: &str) -> IResult<&str, i32> {
    let (text, first) = factor(text)?;
    let apply = |total, (op, n)| if op == '*' { total * n } else { total / n };
    fold_many0((one_of("*/"), factor), move || first, apply).parse(text)
}

fn sum(text: &str) -> IResult<&str, i32> {
    let (text, first) = product(text)?;
    let apply = |total, (op, n)| if op == '+' { total + n } else { total - n };
    fold_many0((one_of("+-"), product), move || first, apply).parse(text)
}

fn expressions() {
    let texts = &[
        "1+2*3",
        " ( 70000 - -5 ) * (2 + (9/2)) rest",
        "(1",
        "99999999999",
        "1/0",
        "",
    ];
    each(texts, |text| out(sum(text).ok()));
}

fn binary() {
    let noise = Aligned::<20>::noise(3);
    each(&[0, 1, 2, 9], |at: usize| {
        let parsed: IResult<&[u8], _> = (be_u24, le_i64, be_f32).parse(&noise.0[at..]);
        out(parsed.ok());
    });
}

fn http() {
    let requests: &[&[u8]] = &[
        b"GET /scores/index.html?level=12 HTTP/1.1\r\nHost: calculator\r\nAccept:  text/plain; q=0.5 \r\n\r\nbody",
        b"POST /cut HTTP/1.0\r\nContent-Le",
        b"GET /bad\x01byte HTTP/1.1\r\n\r\n",
    ];
    pairs(requests, &[0, 1], |text, at: usize| {
        let mut buffer = Aligned([0; 120]);
        buffer.0[at..][..text.len()].copy_from_slice(text);
        let mut headers = [httparse::EMPTY_HEADER; 4];
        let mut request = httparse::Request::new(&mut headers);
        out(request
            .parse(&buffer.0[at..][..text.len()])
            .ok()
            .map(|status| status.is_complete()));
        out((request.method, request.path, request.version));
        request
            .headers
            .iter()
            .for_each(|header| out((header.name, header.value)));
    });
}
