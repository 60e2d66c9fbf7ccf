/* What a custom call receives from a program that passlens compiled. C99 or C++.
 *
 * Define the call with PASSLENS_CUSTOM_CALL, build a shared library, and pass it to
 * `passlens run --library`. The library links with nothing: passlens-run supplies these symbols.
 */
#ifndef PASSLENS_CUSTOM_CALL_H
#define PASSLENS_CUSTOM_CALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
#define PASSLENS_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define PASSLENS_EXPORT extern __attribute__((visibility("default")))
#endif

/* Begins a custom call, whose parameters are `context`, `args` and `attrs`. It returns true for
 * success, and otherwise passlensFail(). All that the parameters point to lasts until it returns.
 */
#define PASSLENS_CUSTOM_CALL(name)                                                                 \
  PASSLENS_EXPORT bool name(__attribute__((unused)) PasslensContext *context,                      \
                            __attribute__((unused)) const PasslensArgs *args,                      \
                            __attribute__((unused)) const PasslensAttrs *attrs)

typedef struct PasslensContext PasslensContext;

/* Sets the message with which the program stops, formatted as by printf. Returns false. */
PASSLENS_EXPORT bool passlensFail(PasslensContext *context, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A type id is an address, such as &passlensFloat. Beside each is what its values point to. */
typedef const int64_t *PasslensTypeId;

#define PASSLENS_FOR_EACH_TYPE_ID(X)                                                               \
  X(passlensBool, "bool")                                /* bool */                                \
  X(passlensInt8, "int8")                                /* int8_t */                              \
  X(passlensInt16, "int16")                              /* int16_t */                             \
  X(passlensInt32, "int32")                              /* int32_t */                             \
  X(passlensInt64, "int64")                              /* int64_t */                             \
  X(passlensUint8, "uint8")                              /* uint8_t */                             \
  X(passlensUint16, "uint16")                            /* uint16_t */                            \
  X(passlensUint32, "uint32")                            /* uint32_t */                            \
  X(passlensUint64, "uint64")                            /* uint64_t */                            \
  X(passlensIndex, "index")                              /* int64_t */                             \
  X(passlensHalf, "eigen_half")                          /* uint16_t, the bits of an f16 */        \
  X(passlensBfloat16, "bfloat16")                        /* uint16_t, the bits of a bf16 */        \
  X(passlensFloat, "float")                              /* float */                               \
  X(passlensDouble, "double")                            /* double */                              \
  X(passlensMemRef, "memref_view")                       /* PasslensMemRef, dense row-major */     \
  X(passlensStridedMemRef, "strided_memref_view")        /* PasslensMemRef */                      \
  X(passlensString, "string")                            /* PasslensString */                      \
  X(passlensEmptyArray, "empty_arrayref")                /* PasslensArray */                       \
  X(passlensInt8Array, "arrayref_int8")                  /* PasslensArray */                       \
  X(passlensInt16Array, "arrayref_int16")                /* PasslensArray */                       \
  X(passlensInt32Array, "arrayref_int32")                /* PasslensArray */                       \
  X(passlensInt64Array, "arrayref_int64")                /* PasslensArray */                       \
  X(passlensFloatArray, "arrayref_float")                /* PasslensArray */                       \
  X(passlensDoubleArray, "arrayref_double")              /* PasslensArray */                       \
  X(passlensInt32Tensor, "customcall_tensorref_int32_t") /* PasslensTensor */                      \
  X(passlensInt64Tensor, "customcall_tensorref_int64_t") /* PasslensTensor */                      \
  X(passlensFloatTensor, "customcall_tensorref_float")   /* PasslensTensor */                      \
  X(passlensDoubleTensor, "customcall_tensorref_double") /* PasslensTensor */                      \
  X(passlensDictionary, "dictionary")                    /* PasslensAttrs */                       \
  X(passlensResultSlot, "result")                        /* PasslensValue */                       \
  X(passlensOpaque, "opaque")                            /* void *, from an !llvm.ptr */           \
  X(passlensSymbol, "symbol")                            /* an LLVM function or global */          \
  X(passlensDevice, "device")                            /* a handle of the runtime's */           \
  X(passlensBuffer, "buffer")                            /* a handle of the runtime's */

#define PASSLENS_DECLARE_TYPE_ID(variable, name)                                                   \
  PASSLENS_EXPORT const int64_t variable __asm__("__type_id_" name);
PASSLENS_FOR_EACH_TYPE_ID(PASSLENS_DECLARE_TYPE_ID)

typedef enum PasslensDtype {
  PASSLENS_I1 = 1,
  PASSLENS_I8 = 2,
  PASSLENS_I16 = 3,
  PASSLENS_I32 = 4,
  PASSLENS_I64 = 5, /* also index */
  PASSLENS_UI8 = 6,
  PASSLENS_UI16 = 7,
  PASSLENS_UI32 = 8,
  PASSLENS_UI64 = 9,
  PASSLENS_F16 = 10,
  PASSLENS_F32 = 11,
  PASSLENS_F64 = 12,
  PASSLENS_COMPLEX_F32 = 15,
  PASSLENS_BF16 = 16,
  PASSLENS_COMPLEX_F64 = 18
} PasslensDtype;

typedef struct PasslensMemRef {
  int8_t dtype; /* a PasslensDtype */
  int8_t rank;
  void *data; /* the first element */
  /* `rank` sizes, then `rank` strides in elements. */
  __extension__ int64_t extents[];
} PasslensMemRef;

typedef struct PasslensString {
  int64_t length;
  const char *text; /* followed by a NUL */
} PasslensString;

typedef struct PasslensArray {
  int64_t count;
  const void *data;
} PasslensArray;

typedef struct PasslensTensor {
  PasslensArray elements; /* row-major */
  int64_t rank;
  __extension__ int64_t shape[];
} PasslensTensor;

typedef struct PasslensValue {
  PasslensTypeId type;
  void *value;
} PasslensValue;

/* The arguments, and after them one passlensResultSlot for each result. */
typedef struct PasslensArgs {
  const int64_t *count;
  __extension__ PasslensValue entries[];
} PasslensArgs;

typedef struct PasslensAttr {
  const PasslensString *name;
  PasslensTypeId type;
  const void *value;
} PasslensAttr;

/* Sorted bytewise by name. */
typedef struct PasslensAttrs {
  const int64_t *count;
  __extension__ PasslensAttr entries[];
} PasslensAttrs;

/* Each of these gives NULL if there is no such value, or if its type is not `type`. */
/* NOLINTBEGIN(modernize-use-nullptr): this is C too. */

static inline void *passlensArg(const PasslensArgs *args, int64_t index, PasslensTypeId type) {
  if (index < 0 || index >= *args->count || args->entries[index].type != type)
    return NULL;
  return args->entries[index].value;
}

/* Where to store a result. A memref's dtype and rank are set already: set its data, sizes and
 * strides. The program owns that data, and frees it with free() if it deallocates the memref. */
static inline void *passlensResult(const PasslensArgs *args, int64_t index, PasslensTypeId type) {
  for (int64_t entry = 0; entry < *args->count; ++entry) {
    const PasslensValue *slot = (PasslensValue *)passlensArg(args, entry, &passlensResultSlot);
    if (slot && index-- == 0)
      return slot->type == type ? slot->value : NULL;
  }
  return NULL;
}

static inline const void *passlensAttr(const PasslensAttrs *attrs, const char *name,
                                       PasslensTypeId type) {
  for (int64_t entry = 0; entry < *attrs->count; ++entry)
    if (strcmp(attrs->entries[entry].name->text, name) == 0)
      return attrs->entries[entry].type == type ? attrs->entries[entry].value : NULL;
  return NULL;
}
/* NOLINTEND(modernize-use-nullptr) */

#endif /* PASSLENS_CUSTOM_CALL_H */
