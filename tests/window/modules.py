"""Inputs that several tests share."""

# cse removes the second addition.
REPEATED = """
func.func @twice(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %a, %b : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
"""


def many_functions(count: int, repeating: set[int]) -> str:
    """cse changes just the functions whose numbers are in `repeating`."""
    return "".join(
        f"""func.func @f{n}(%a: i32) -> i32 {{
              %c = arith.constant {1000 + n} : i32
              %0 = arith.addi %a, %c : i32
              %1 = arith.{"addi" if n in repeating else "subi"} %a, %c : i32
              %2 = arith.muli %0, %1 : i32
              return %2 : i32
            }}
        """
        for n in range(count)
    )
