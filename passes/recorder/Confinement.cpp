#include "passes/recorder/Confinement.h"

#include "core/support/Errors.h"

#include "llvm/Support/Errno.h"

#include <cerrno>
#include <fcntl.h>
#include <memory>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

namespace passlens::recorder {
namespace {

/// These reach nothing outside the process but its open descriptors, or only read.
constexpr int harmlessCalls[] = {SCMP_SYS(read),
                                 SCMP_SYS(pread64),
                                 SCMP_SYS(lseek),
                                 SCMP_SYS(write),
                                 SCMP_SYS(writev),
                                 SCMP_SYS(close),
                                 SCMP_SYS(sendto),
                                 SCMP_SYS(recvfrom),
                                 SCMP_SYS(poll),
                                 SCMP_SYS(fstat),
                                 SCMP_SYS(newfstatat),
                                 SCMP_SYS(statx),
                                 SCMP_SYS(access),
                                 SCMP_SYS(readlink),
                                 SCMP_SYS(getcwd),
                                 SCMP_SYS(getdents64),
                                 SCMP_SYS(brk),
                                 SCMP_SYS(munmap),
                                 SCMP_SYS(mremap),
                                 SCMP_SYS(madvise),
                                 SCMP_SYS(futex),
                                 SCMP_SYS(rseq),
                                 SCMP_SYS(set_robust_list),
                                 SCMP_SYS(sched_getaffinity),
                                 SCMP_SYS(sched_yield),
                                 SCMP_SYS(clock_gettime),
                                 SCMP_SYS(clock_nanosleep),
                                 SCMP_SYS(pause),
                                 SCMP_SYS(alarm),
                                 SCMP_SYS(getrusage),
                                 SCMP_SYS(getrandom),
                                 SCMP_SYS(getpid),
                                 SCMP_SYS(gettid),
                                 SCMP_SYS(rt_sigaction),
                                 SCMP_SYS(rt_sigprocmask),
                                 SCMP_SYS(rt_sigreturn),
                                 SCMP_SYS(sigaltstack),
                                 SCMP_SYS(restart_syscall),
                                 SCMP_SYS(exit),
                                 SCMP_SYS(exit_group),
                                 SCMP_SYS(sendmsg),
                                 SCMP_SYS(recvmsg)};

struct Condition {
  int call;
  scmp_arg_cmp argument;
};

/// The calls that are harmless with some arguments.
std::vector<Condition> conditions() {
  constexpr scmp_datum_t writing = O_ACCMODE | O_CREAT | O_TRUNC;
  auto self = static_cast<scmp_datum_t>(getpid());
  return {{SCMP_SYS(open), {1, SCMP_CMP_MASKED_EQ, writing, O_RDONLY}},
          {SCMP_SYS(openat), {2, SCMP_CMP_MASKED_EQ, writing, O_RDONLY}},
          {SCMP_SYS(mmap), {2, SCMP_CMP_MASKED_EQ, PROT_EXEC, 0}},
          {SCMP_SYS(mprotect), {2, SCMP_CMP_MASKED_EQ, PROT_EXEC, 0}},
          {SCMP_SYS(clone), {0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD}},
          {SCMP_SYS(prlimit64), {0, SCMP_CMP_EQ, 0, 0}},
          {SCMP_SYS(tgkill), {0, SCMP_CMP_EQ, self, 0}},
          {SCMP_SYS(process_vm_readv), {0, SCMP_CMP_EQ, self, 0}}};
}

} // namespace

llvm::Error confineProcess() {
  std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                          seccomp_release);
  int status = filter ? seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_TSYNC, 1) : -ENOMEM;
  auto add = [&](uint32_t action, int call, const scmp_arg_cmp *argument = nullptr) {
    if (status == 0)
      status = seccomp_rule_add_array(filter.get(), action, call, argument ? 1 : 0, argument);
  };
  for (int call : harmlessCalls)
    add(SCMP_ACT_ALLOW, call);
  for (const Condition &condition : conditions())
    add(SCMP_ACT_ALLOW, condition.call, &condition.argument);
  // A filter cannot see clone3's flags. On this answer the C library makes its threads with clone.
  add(SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3));
  if (status == 0)
    status = seccomp_load(filter.get());
  if (status != 0)
    return makeError(
        "a stored pass runs only where seccomp can confine it, and here it cannot: {0}",
        llvm::sys::StrError(-status));
  return llvm::Error::success();
}

} // namespace passlens::recorder
