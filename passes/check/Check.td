#ifndef PASSLENS_CHECK
#define PASSLENS_CHECK

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpBase.td"

def Check_Dialect : Dialect {
  let name = "check";
  let cppNamespace = "::passlens::check";
  let summary = "Assertions for test programs";
  let description = [{
    A failed check is reported with its location and the first element that differs, and the
    function carries on. Operands are scalars, tensors or memrefs.
  }];
}

class Check_Op<string mnemonic, list<Trait> traits = []> : Op<Check_Dialect, mnemonic, traits>;

class Check_ValueOf<list<Type> elements> : AnyTypeOf<!listconcat(elements,
    [RankedTensorOf<elements>, MemRefOf<elements>]), "", "::mlir::Type">;
def Check_Value : Check_ValueOf<[AnyInteger, Index, AnyFloat, AnyComplex]>;
def Check_Inexact : Check_ValueOf<[AnyFloat, AnyComplex]>;
def Check_Integers : Check_ValueOf<[AnyInteger, Index]>;

class Check_UnaryOp<string mnemonic, string what, Type type> : Check_Op<mnemonic> {
  let summary = what;
  let arguments = (ins type:$operand);
  let assemblyFormat = "`(` $operand `)` attr-dict `:` type($operand)";
}

def Check_ExpectTrueOp : Check_UnaryOp<"expect_true", "Checks that an integer is not zero",
                                       AnyTypeOf<[AnyInteger, Index]>>;
def Check_ExpectFalseOp : Check_UnaryOp<"expect_false", "Checks that an integer is zero",
                                        AnyTypeOf<[AnyInteger, Index]>>;
def Check_ExpectAllTrueOp : Check_UnaryOp<"expect_all_true", "Checks that no element is zero",
                                          Check_Integers>;

def Check_ExpectEqOp : Check_Op<"expect_eq", [AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Checks that two values have the same shape and elements";
  let arguments = (ins Check_Value:$lhs, Check_Value:$rhs);
  let assemblyFormat = "`(` $lhs `,` $rhs `)` attr-dict `:` type($lhs)";
}

def Check_ExpectEqConstOp : Check_Op<"expect_eq_const", [AllTypesMatch<["lhs", "value"]>]> {
  let summary = "expect_eq against a constant";
  let arguments = (ins Check_Value:$lhs, TypedAttrInterface:$value);
  let assemblyFormat = "`(` $lhs `,` $value `)` attr-dict `:` type($lhs)";
}

defvar Check_Tolerances = (ins DefaultValuedAttr<F64Attr, "1.0e-4">:$atol,
                               DefaultValuedAttr<F64Attr, "0.0">:$rtol);

def Check_ExpectAlmostEqOp : Check_Op<"expect_almost_eq", [AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Checks that |lhs - rhs| <= atol + rtol * |rhs| for each element";
  let arguments = !con((ins Check_Inexact:$lhs, Check_Inexact:$rhs), Check_Tolerances);
  let assemblyFormat = [{
    `(` $lhs `,` $rhs `` custom<Tolerances>($atol, $rtol) `)` attr-dict `:` type($lhs)
  }];
}

def Check_ExpectAlmostEqConstOp : Check_Op<"expect_almost_eq_const",
                                           [AllTypesMatch<["lhs", "value"]>]> {
  let summary = "expect_almost_eq against a constant";
  let arguments = !con((ins Check_Inexact:$lhs, TypedAttrInterface:$value), Check_Tolerances);
  let assemblyFormat = [{
    `(` $lhs `,` $value `` custom<Tolerances>($atol, $rtol) `)` attr-dict `:` type($lhs)
  }];
}

#endif
