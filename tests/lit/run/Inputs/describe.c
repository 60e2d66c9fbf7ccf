/* Custom calls that print what they are given. */
#include <passlens/CustomCall.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void printAttributes(const PasslensAttrs *attrs);

static void printValue(PasslensTypeId type, const void *value) {
  const PasslensArray *array = value;
  if (type == &passlensBool) {
    printf("bool %d", *(const bool *)value);
  } else if (type == &passlensInt32) {
    printf("i32 %d", *(const int32_t *)value);
  } else if (type == &passlensIndex) {
    printf("index %ld", (long)*(const int64_t *)value);
  } else if (type == &passlensUint8) {
    printf("ui8 %u", *(const uint8_t *)value);
  } else if (type == &passlensHalf) {
    printf("f16 %#x", *(const uint16_t *)value);
  } else if (type == &passlensDouble) {
    printf("f64 %g", *(const double *)value);
  } else if (type == &passlensString) {
    printf("string %ld %s", (long)array->count, ((const PasslensString *)value)->text);
  } else if (type == &passlensEmptyArray) {
    printf("empty %ld %d", (long)array->count, array->data == NULL);
  } else if (type == &passlensInt16Array) {
    printf("i16[%ld] last %d", (long)array->count, ((int16_t *)array->data)[array->count - 1]);
  } else if (type == &passlensFloatArray) {
    printf("f32[%ld] last %g", (long)array->count, ((float *)array->data)[array->count - 1]);
  } else if (type == &passlensInt32Tensor) {
    const PasslensTensor *tensor = value;
    printf("tensor %ld: %ldx%ld last %d", (long)tensor->rank, (long)tensor->shape[0],
           (long)tensor->shape[1], ((int32_t *)array->data)[array->count - 1]);
  } else if (type == &passlensStridedMemRef) {
    const PasslensMemRef *view = value;
    printf("view dtype %d: %ldx%ld by %ld,%ld first %d", view->dtype, (long)view->extents[0],
           (long)view->extents[1], (long)view->extents[2], (long)view->extents[3],
           *(int32_t *)view->data);
  } else if (type == &passlensDictionary) {
    printAttributes(value);
  }
}

static void printAttributes(const PasslensAttrs *attrs) {
  for (int64_t index = 0; index < *attrs->count; ++index) {
    printf("{%s: ", attrs->entries[index].name->text);
    printValue(attrs->entries[index].type, attrs->entries[index].value);
    printf("}\n");
  }
}

PASSLENS_CUSTOM_CALL(describe) {
  for (int64_t index = 0; index < *args->count; ++index) {
    printValue(args->entries[index].type, args->entries[index].value);
    printf("\n");
  }
  printAttributes(attrs);
  return true;
}

PASSLENS_CUSTOM_CALL(roots) {
  int32_t count = *(int32_t *)passlensArg(args, 0, &passlensInt32);
  PasslensMemRef *result = passlensResult(args, 0, &passlensMemRef);
  double *elements = result->data = malloc(count * sizeof *elements);
  for (int32_t index = 0; index < count; ++index)
    elements[index] = sqrt(index);
  result->extents[0] = count;
  result->extents[1] = 1;
  return true;
}

PASSLENS_CUSTOM_CALL(silent) { return false; }

PASSLENS_CUSTOM_CALL(broken) { abort(); }

int32_t plain(int32_t x) { return x + 1; }
