#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#first = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "first", subprogramFlags = Definition>
#second = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, name = "second", subprogramFlags = Definition>
#domain = #llvm.alias_scope_domain<id = distinct[3]<>>
#left = #llvm.alias_scope<id = distinct[4]<>, domain = #domain>
#right = #llvm.alias_scope<id = distinct[5]<>, domain = #domain>

llvm.func @first(%p: !llvm.ptr, %x: i32) {
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #first, name = "x"> = %x : i32
  llvm.store %x, %p {alias_scopes = [#left]} : i32, !llvm.ptr
  llvm.return
}

llvm.func @second(%p: !llvm.ptr, %x: i32) {
  %dead = llvm.load %p {alias_scopes = [#left]} : !llvm.ptr -> i32
  %live = llvm.load %p {alias_scopes = [#right]} : !llvm.ptr -> i32
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #second, name = "y"> = %x : i32
  llvm.store %live, %p {alias_scopes = [#right]} : i32, !llvm.ptr
  llvm.return
}
