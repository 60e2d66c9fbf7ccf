/* A custom call: limits a vector's elements to a range, and counts those that it changed.
 *
 *   cc -shared -fPIC -I PREFIX/include clamp.c -o libclamp.so
 *   passlens run clamp.mlir --library libclamp.so --input=4xf32=-3,0.5,1,9 --input=f32=2
 */
#include <passlens/CustomCall.h>

PASSLENS_CUSTOM_CALL(sample_clamp) {
  const PasslensMemRef *vector = passlensArg(args, 0, &passlensMemRef);
  const float *high = passlensArg(args, 1, &passlensFloat);
  const float *low = passlensAttr(attrs, "low", &passlensFloat);
  int32_t *changed = passlensResult(args, 0, &passlensInt32);
  if (!vector || vector->dtype != PASSLENS_F32 || vector->rank != 1 || !high || !low || !changed)
    return passlensFail(context, "sample_clamp is (memref<?xf32>, f32) -> i32, with an f32 'low'");
  if (*high < *low)
    return passlensFail(context, "the range from %g to %g is empty", *low, *high);

  float *elements = vector->data;
  *changed = 0;
  for (int64_t index = 0; index < vector->extents[0]; ++index) {
    float value = elements[index];
    if (value < *low || value > *high) {
      elements[index] = value < *low ? *low : *high;
      ++*changed;
    }
  }
  return true;
}
