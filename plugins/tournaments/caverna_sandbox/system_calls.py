"""The seccomp filters: which system calls an agent may make."""

import ctypes
import errno
import fcntl
import os
import socket
import struct
from typing import Any

from caverna import CavernaError

try:
    import pyseccomp
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, NOTIFY, Arg
except (RuntimeError, OSError):
    raise CavernaError("it needs the library libseccomp: install libseccomp2.") from None

# Other guards decide which files and which processes these can reach.
_FILES = """
    access chdir close close_range copy_file_range creat dup dup2 dup3 faccessat faccessat2
    fadvise64 fchdir fcntl fdatasync fgetxattr flistxattr flock fstat fstatfs fsync ftruncate getcwd
    getdents getdents64 link linkat lseek lstat mkdir mkdirat mknod mknodat newfstatat pipe pipe2
    pread64 preadv preadv2 pwrite64 pwritev pwritev2 read readahead readlink readlinkat readv rename
    renameat renameat2 rmdir sendfile splice stat statfs statx symlink symlinkat tee umask unlink
    unlinkat write writev
"""
_PROCESSES = """
    arch_prctl capget execve execveat exit exit_group fork get_robust_list getcpu getegid geteuid
    getgid getgroups getpgid getpgrp getpid getppid getpriority getresgid getresuid getrlimit
    getrusage getsid gettid getuid kill landlock_add_rule landlock_create_ruleset
    landlock_restrict_self pidfd_open pidfd_send_signal prctl restart_syscall rseq rt_sigaction
    rt_sigpending rt_sigprocmask rt_sigqueueinfo rt_sigreturn rt_sigsuspend rt_sigtimedwait
    rt_tgsigqueueinfo sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getattr
    sched_getparam sched_getscheduler sched_yield seccomp set_robust_list set_tid_address setpgid
    setrlimit setsid sigaltstack signalfd signalfd4 sysinfo tgkill times tkill uname vfork wait4
    waitid
"""
# Without capabilities these change nothing, but make and others call them to start a program.
_IDENTITY = "setgid setregid setresgid setresuid setreuid setuid"
_MEMORY = """
    brk get_mempolicy getrandom madvise mbind membarrier mincore mlock mmap mprotect mremap msync
    munlock munmap pkey_alloc pkey_free pkey_mprotect set_mempolicy
"""
_WAITING = """
    alarm clock_getres clock_gettime clock_nanosleep epoll_create epoll_create1 epoll_ctl
    epoll_pwait epoll_pwait2 epoll_wait eventfd eventfd2 futex futex_waitv getitimer gettimeofday
    nanosleep pause poll ppoll pselect6 select setitimer time timer_create timer_delete
    timer_getoverrun timer_gettime timer_settime timerfd_create timerfd_gettime timerfd_settime
"""
# These need a socket, and the only ones to be had are Unix sockets among the agent's processes.
_SOCKETS = """
    accept accept4 bind connect getpeername getsockname getsockopt listen recvfrom recvmmsg recvmsg
    sendmmsg sendmsg sendto setsockopt shutdown
"""
# Landlock does not see these, so they are safe only where all else is mounted read-only.
_METADATA = "chmod fchmod fchmodat chown fchown fchownat lchown utime utimensat utimes futimesat"
# Nor does it see these, which can name any process of the user. Number 0 is the caller.
_ON_ITSELF = "prlimit64 sched_setaffinity sched_setattr sched_setparam sched_setscheduler"
# Programs that copy files go on when attributes are "not supported".
_ATTRIBUTES = """
    getxattr lgetxattr listxattr llistxattr setxattr lsetxattr fsetxattr removexattr lremovexattr
    fremovexattr fallocate
"""
_SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
_F_SETOWN_EX, _INT = 15, 0xFFFFFFFF
_CLONE_NEWUSER = 0x10000000
_SOCKET_TYPE = 0xF
_IOCTL_GROUP, _TERMINAL_AND_PIPE_IOCTLS = 0xFFFFFF00, 0x5400
_CAPABILITY_VERSION_3 = 0x20080522
_REFUSE = ERRNO(errno.EPERM)


class _Filter(pyseccomp.SyscallFilter):  # type: ignore[misc]
    def add(self, action: int, names: str, *conditions: object) -> None:
        for name in names.split():
            # A name can be unknown to this libseccomp, or absent on this kind of processor.
            if (number := number_of(name)) >= 0:
                self.add_rule(action, number, *conditions)


def number_of(name: str) -> int:
    return int(pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name))


def allow_list(*, chmod: bool, truncate: bool, unix_sockets: bool) -> Any:
    """It lists what is allowed, so a system call of a later kernel is refused.

    Each argument allows something that is safe only where another guard limits it.
    """
    # Libraries that are told that a call does not exist try an older one.
    rules = _Filter(ERRNO(errno.ENOSYS))
    add = rules.add
    add(ALLOW, " ".join([_FILES, _PROCESSES, _IDENTITY, _MEMORY, _WAITING, _SOCKETS]))
    add(ALLOW if chmod else _REFUSE, _METADATA)
    add(ERRNO(errno.ENOTSUP), _ATTRIBUTES)
    add(ALLOW, _ON_ITSELF, Arg(0, EQ, 0))
    add(_REFUSE, _ON_ITSELF, Arg(0, NE, 0))
    add(ALLOW, "setpriority", Arg(0, EQ, os.PRIO_PROCESS), Arg(1, EQ, 0))
    add(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_NEWUSER, 0))
    add(ALLOW, "ioctl", Arg(1, MASKED_EQ, _IOCTL_GROUP, _TERMINAL_AND_PIPE_IOCTLS))
    add(_REFUSE, "ptrace process_vm_readv process_vm_writev unshare")
    unix = Arg(0, EQ, socket.AF_UNIX)
    if unix_sockets:
        add(ALLOW, "socket socketpair", unix)
        add(_REFUSE, "socket", Arg(0, NE, socket.AF_UNIX))
    else:  # a pair of stream sockets can never be connected to anything else
        add(ALLOW, "socketpair", unix, Arg(1, MASKED_EQ, _SOCKET_TYPE, socket.SOCK_STREAM))
        add(_REFUSE, "socket")
    if truncate:
        add(ALLOW, "open openat openat2 truncate")
        return rules
    # A file can then be truncated only by opening it for writing, which Landlock does guard.
    add(_REFUSE, "truncate")
    for name, flags in (("open", 1), ("openat", 2)):
        add(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in range(os.O_ACCMODE + 1):
            action = ALLOW if mode in (os.O_WRONLY, os.O_RDWR) else _REFUSE
            add(action, name, Arg(flags, MASKED_EQ, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode))
    return rules


def signal_filter() -> Any:
    """It goes on top of the allow list, and asks a listener about each signal."""
    rules = _Filter(ALLOW)
    rules.add(NOTIFY, _SIGNALS)
    rules.add(NOTIFY, "setpgid", Arg(1, NE, 0))
    # The listener could not be sure of the target of these, and the last would replace it.
    rules.add(ERRNO(errno.ENOSYS), "pidfd_send_signal seccomp")
    # These name a process that gets a signal whenever a file is ready.
    for command in (fcntl.F_SETOWN, _F_SETOWN_EX):
        rules.add(_REFUSE, "fcntl", Arg(1, MASKED_EQ, _INT, command))
    return rules


def load(rules: Any) -> None:
    """Restrict this process and all that it starts, for good."""
    try:
        rules.load()  # it also sets no_new_privs, so no program gives capabilities back
    except OSError as error:
        cause = f"it needs seccomp filters, which this system refuses ({error.strerror})."
        raise CavernaError(cause) from None


def load_with_listener(rules: Any) -> int:
    load(rules)
    return int(pyseccomp._libseccomp.seccomp_notify_fd(rules._filter))


def drop_capabilities() -> None:
    header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION_3, 0))
    if ctypes.CDLL(None, use_errno=True).capset(header, bytes(24)) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
