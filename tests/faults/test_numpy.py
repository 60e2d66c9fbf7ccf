"""Arrays as NumPy itself writes and reads them."""

import io
import itertools
import unittest
from pathlib import Path

import numpy
from faults import FaultTest

TYPES = {
    "b1": "i1",
    "i1": "i8",
    "i2": "i16",
    "i8": "i64",
    "f2": "f16",
    "f4": "f32",
    "f8": "f64",
    "c8": "complex<f32>",
}


class NumPy(FaultTest):
    def test_every_version_order_and_byte_order_comes_back_the_same(self) -> None:
        arrays, types, file = [], [], io.BytesIO()
        layouts = itertools.cycle(itertools.product([1, 2, 3], "CF", "<>"))
        shapes = [(2, 3, 4), (3, 1, 2), (), (0, 2), (5,)]
        for (code, element), shape in itertools.product(TYPES.items(), shapes):
            version, order, ends = next(layouts)
            values = numpy.arange(numpy.prod(shape)).reshape(shape) % 7 * (1 + 2j * (code == "c8"))
            array = numpy.array(values if code == "c8" else values.real, ends + code, order=order)  # type: ignore[call-overload]
            numpy.lib.format.write_array(file, array, (version, 0))  # type: ignore[no-untyped-call]
            arrays.append(array)
            types.append("tensor<" + "".join(f"{extent}x" for extent in shape) + element + ">")
        Path("in.npy").write_bytes(file.getvalue())
        arguments = ", ".join(f"%a{index}: {type}" for index, type in enumerate(types))
        names, results = ", ".join(f"%a{index}" for index in range(len(types))), ", ".join(types)
        text = f"func.func @same({arguments}) -> ({results}) {{ return {names} : {results} }}"
        Path("same.mlir").write_text(text)

        self.succeed("run", "same.mlir", "--input=*in.npy", *["--output=+out.npy"] * len(arrays))
        with open("out.npy", "rb") as written:
            for array in arrays:
                back = numpy.load(written)
                self.assertEqual(back.dtype, array.dtype.newbyteorder("<"))
                self.assertEqual(back.shape, array.shape)
                self.assertEqual(back.tolist(), array.tolist())

    def test_any_byte_but_zero_is_true(self) -> None:
        Path("mask.mlir").write_text(
            "func.func @f(%a: tensor<3xi1>) -> tensor<3xi1> { return %a : tensor<3xi1> }"
        )
        numpy.save("in.npy", numpy.array([0, 2, 255], "u1").view(bool))
        self.assertIn("3xi1=0 1 1", self.succeed("run", "mask.mlir", "--input=@in.npy"))

    def test_arrays_that_are_no_plain_numbers_are_refused(self) -> None:
        for dtype in ("O", "U3", "M8[s]", "f4,f4", [("größe_→", "f4")]):
            with open("in.npy", "wb") as file:
                numpy.lib.format.write_array(file, numpy.zeros(2, dtype), (3, 0))  # type: ignore[no-untyped-call]
            self.refuse("its dtype is not a plain number", "run", "m.mlir", "--input=@in.npy")


if __name__ == "__main__":
    unittest.main()
