"""Prints a module with large constants: inline, in a global, and as resources."""

import random

generator = random.Random(1)


def data() -> str:
    return generator.randbytes(4096).hex()


TYPE = "tensor<1024xi32>"
print(f"""
memref.global "private" constant @table : memref<1024xi32> = dense<"0x{data()}">
func.func @victim() -> ({TYPE}, {TYPE}) {{
  %second = arith.constant dense_resource<second> : {TYPE}
  %inline = arith.constant dense<"0x{data()}"> : {TYPE}
  %dead = arith.constant dense_resource<dead> : {TYPE}
  %sum = arith.addi %inline, %inline : {TYPE}
  return %second, %sum : {TYPE}, {TYPE}
}}
func.func @steady() -> ({TYPE}, {TYPE}) {{
  %first = arith.constant dense_resource<"first one"> : {TYPE}
  %second = arith.constant dense_resource<second> : {TYPE}
  return %first, %second : {TYPE}, {TYPE}
}}
func.func @foreign() -> tensor<2xi32> {{
  "foreign.op"() {{weights = dense<"0x{data()}"> : {TYPE}, text = "{data()}"}} : () -> ()
  %elided = arith.constant dense_resource<__elided__> : tensor<2xi32>
  return %elided : tensor<2xi32>
}}
{{-#
  dialect_resources: {{
    builtin: {{
      "first one": "0x40000000{data()}",
      second: "0x04000000{data()}",
      dead: "0x04000000{data()}"
    }}
  }},
  external_resources: {{
    tool: {{ setting: true, blob: "0x04000000{data()}" }}
  }}
#-}}
""")
