; A little of everything that the reader knows, for the fuzz test to damage.
target datalayout = "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"

%Pair = type { i8, [3 x i16], ptr }
@text = private unnamed_addr constant [4 x i8] c"a\00\\z", align 1
@table = internal global <{ i8, ptr, [2 x i16], double }> <{ i8 1, ptr getelementptr inbounds nuw (i8, ptr @text, i32 3), [2 x i16] [i16 1, i16 -2], double 0x400921FB54442D18 }>, align 8
@zeros = internal global [6 x i8] zeroinitializer, align 2
@"log {}" = constant [1 x i8] undef, section ".defmt.info.x", align 1, !dbg !6
@other = alias void (), ptr @__ti89_abort
@llvm.used = appending global [1 x ptr] [ptr @"log {}"], section "llvm.metadata"

define void @__ti89_abort() #0 {
start:
  br label %spin
spin:
  br label %spin
}

define internal { i32, ptr } @integers(i16 noundef range(i16 0, 160) %a, i64 %b, ptr byval(%Pair) align 2 %c) #0 !dbg !1 {
start:
  %0 = zext nneg i16 %a to i32, !dbg !3
  %1 = mul nuw i32 %0, 30, !dbg !4
  %2 = sext i32 %1 to i128
  %3 = sdiv i128 %2, -7
  %4 = trunc i128 %3 to i65
  %5 = ashr exact i65 %4, 33
  %6 = trunc i65 %5 to i64
  %7 = shl i64 %6, %b
  %8 = urem i64 %7, %b
  %9 = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %8, i64 %b)
  %10 = extractvalue { i64, i1 } %9, 1
  %11 = tail call i16 @llvm.fshl.i16(i16 %a, i16 %a, i16 3)
  %12 = call range(i16 0, 17) i16 @llvm.ctlz.i16(i16 %11, i1 false)
  %13 = call i16 @llvm.sadd.sat.i16(i16 %12, i16 %a)
  %14 = call i16 @llvm.bswap.i16(i16 %13)
  %15 = call i8 @llvm.scmp.i8.i16(i16 %14, i16 %a)
  %16 = freeze i8 %15
  switch i8 %16, label %end [
    i8 -1, label %loop
    i8 1, label %bad
  ]
loop:
  %n = phi i32 [ 0, %start ], [ %next, %loop ]
  %next = add nuw nsw i32 %n, 1
  %at = getelementptr inbounds %Pair, ptr %c, i32 0, i32 1, i32 %n
  store i24 1193046, ptr %at, align 1
  %done = icmp samesign ugt i32 %next, %0
  br i1 %done, label %end, label %loop
bad:
  call void @llvm.trap()
  unreachable
end:
  %chosen = select i1 %10, ptr @text, ptr null
  %half = insertvalue { i32, ptr } poison, i32 ptrtoint (ptr @zeros to i32), 0
  %whole = insertvalue { i32, ptr } %half, ptr %chosen, 1
  ret { i32, ptr } %whole
}

define internal i32 @floats(float %x, ptr %callee) personality ptr null {
  %1 = fmul float %x, 2.500000e+00
  %2 = fneg float %1
  %3 = fcmp ult float %2, %x
  %4 = call float @llvm.fabs.f32(float %2)
  %5 = call i32 @llvm.fptosi.sat.i32.f32(float %4)
  %6 = invoke i32 %callee(i1 zeroext %3, i32 %5)
          to label %fine unwind label %pad
fine:
  ret i32 %6
pad:
  %7 = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %7
}

define void @__ti89_entry() #0 {
start:
  %room = alloca [12 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %room)
  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %room, ptr align 2 @table, i32 12, i1 false)
  call void @llvm.memset.p0.i32(ptr align 1 %room, i8 7, i32 3, i1 false)
  %0 = load volatile i16, ptr inttoptr (i32 256 to ptr), align 256, !range !5
  %1 = atomicrmw umax ptr @zeros, i16 %0 seq_cst, align 2
  %2 = cmpxchg weak ptr @zeros, i16 %1, i16 2 acquire monotonic, align 2
  fence release
  %3 = call { i32, ptr } @integers(i16 %1, i64 -9000000000, ptr byval(%Pair) align 2 %room)
  %4 = call i32 @floats(float 0x7FF8000000000000, ptr @other)
  %5 = call { i32, i16 } asm sideeffect "add.l ${2},${0} | $$ ${4:c}", "=&{d0},=d,r,0,s,~{a1},~{ccr},~{memory}"(ptr %room, i32 %4, ptr @zeros)
  ret void
}

; These stand in for compiler-builtins.
define float @__mulsf3(float %a, float %b) {
  ret float %a
}
define i32 @__lesf2(float %a, float %b) {
  ret i32 0
}
define i32 @__gesf2(float %a, float %b) {
  ret i32 0
}
define i32 @__unordsf2(float %a, float %b) {
  ret i32 0
}
define i32 @__fixsfsi(float %a) {
  ret i32 0
}

attributes #0 = { nounwind optsize }

!1 = distinct !DISubprogram(name: "integers", linkageName: "_RNvCs1_4game8integers", scope: !2, file: !2, line: 3)
!2 = !DIFile(filename: "src/main.rs", directory: "/game")
!3 = !DILocation(line: 4, column: 9, scope: !1)
!4 = !DILocation(line: 5, column: 1, scope: !1, inlinedAt: !3)
!5 = !{i16 0, i16 100}
!6 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
