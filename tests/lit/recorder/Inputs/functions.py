"""Prints 3,000 ops in functions that have new, repeated or no aliases, and other shared things."""

WEIGHTS = "0x" + "0123456789ABCDEF" * 100
EXTRAS = [
    "",
    "%m = affine.apply affine_map<(d) -> (d * SOME + 1)>(%i)\n'x.use'(%m) : (index) -> ()",
    "%dead = affine.apply affine_map<(d) -> (d * SOME + 7)>(%i)",
    "",
    "cf.br ^last\n^unreached(%a: memref<4xf32, affine_map<(d) -> (d + SOME)>>):\ncf.br ^last\n^last:",
    f"%w = arith.constant dense<'{WEIGHTS}'> : tensor<200xi32>\n'x.use'(%w) : (tensor<200xi32>) -> ()",
    "'x.lines'() {text = #x<one\n two>} : () -> ()",
]
RARE = {
    20: "'x.numbered'() {id = distinct[0]<>} : () -> ()",
    50: "'x.numbered'() {id = distinct[1]<>, again = distinct[0]<>} : () -> ()",
    60: "'x.blob'() {data = dense_resource<blob> : tensor<2xi32>} : () -> ()",
    90: "'x.blob'() {data = dense_resource<blob> : tensor<2xi32>} : () -> ()",
}

for number in range(120):
    print(f"func.func {'private' if number % 11 == 1 else ''} @f{number}(%i: index) -> index {{")
    extra = RARE.get(number, EXTRAS[number % len(EXTRAS)])
    print(extra.replace("SOME", str(2 + number % 3)).replace("'", '"'))
    print("%0 = arith.constant 0 : index\n%twin = arith.constant 0 : index")
    for op in range(1, 24):
        print(f"%{op} = arith.{'addi' if op % 2 else 'muli'} %{op - 1}, %i : index")
    print("return %23 : index\n}")
print('{-# dialect_resources: {builtin: {blob: "0x040000000100000002000000"}} #-}')
