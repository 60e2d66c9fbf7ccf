"""Prints a module of about 1,500 ops in which one `math.sqrt` takes a quotient, inside two loops."""

print("memref.global constant @table : memref<512xi32> = dense<" + str(list(range(512))) + ">")
for function in range(30):
    print(f"func.func @f{function}(%v0: f32, %m: index, %n: index) -> f32 {{")
    print("%table = memref.get_global @table : memref<512xi32>")
    for op in range(1, 50):
        start = f"%v{op} ="
        if (function, op) == (11, 20):
            print(f"""{start} scf.for %i = %m to %n step %n iter_args(%x = %v19) -> f32 {{
              %inner = scf.for %j = %m to %i step %n iter_args(%y = %x) -> f32 {{
                %quotient = arith.divf %y, %v3 : f32
                %root = math.sqrt %quotient {{needle, hay = [1, 2, 3]}} : f32
                %wide = arith.extf %root : f32 to f64
                %narrow = arith.truncf %wide downward : f64 to f32
                scf.yield %narrow : f32
              }}
              scf.yield %inner : f32
            }}""")
        elif op == 30 and function:
            print(f"{start} func.call @f{function - 1}(%v29, %m, %n) : (f32, index, index) -> f32")
        elif op == 40:
            print(f"{start} arith.divf %v39, %v0 : f32")
        else:
            print(f"{start} arith.{'addf' if op % 2 else 'mulf'} %v{op - 1}, %v{op // 2} : f32")
    print("return %v49 : f32\n}")
