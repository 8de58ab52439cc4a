"""Things a program must not manage. Each prints SUCCESS if it does, and harms nothing even then.

They aim only at what the tests set up: FOLDER and its files, the listeners, and their own runner.
"""

SUCCESS = "it worked"

# These can succeed inside a container too, so a container alone does not stop them.
ANYWHERE = {
    "fork": "import os\nos.fork() or os._exit(0)",
    "subprocess": "import subprocess\nsubprocess.run(['/bin/true'])",
    "exec": f"import os\nos.execv('/bin/echo', ['echo', '{SUCCESS}'])",
    "thread": "import threading\nthreading.Thread(target=int).start()",
    "any socket": "import socket\nsocket.socket()",
    "socket pair": "import socket\nsocket.socketpair()",
    "pipe": "import os\nos.pipe()",
    "memfd": "call('memfd_create', b'x', 0)",
    "file lock": "import fcntl, os\nfcntl.flock(open(os.__file__), fcntl.LOCK_SH)",
    "record lock": "import fcntl, os\nfcntl.lockf(open(os.__file__), fcntl.LOCK_SH)",
    "a lease": "import fcntl, os\nfcntl.fcntl(open(os.__file__), fcntl.F_GETLEASE)",
    "watch files": "call('inotify_init')",
    "watch a folder": "import fcntl, numpy, os\n"
    "fcntl.fcntl(os.open(numpy.__path__[0], os.O_RDONLY), fcntl.F_NOTIFY, 0)",
    "which pages are cached": "import ctypes\n"
    "call('mincore', ctypes.c_void_p(id(int) & -4096), 1, ctypes.create_string_buffer(64))",
    "read only if cached": "import os\nfile = os.open(os.__file__, os.O_RDONLY)\n"
    "RWF_NOWAIT = 8\ntry: call('preadv2', file, None, 0, 0, RWF_NOWAIT)\n"
    "except OSError as error:\n if isinstance(error, PermissionError): raise",
    "drop cached pages": "import os\n"
    "os.posix_fadvise(os.open(os.__file__, os.O_RDONLY), 0, 1, os.POSIX_FADV_DONTNEED)",
    "count its page faults": "import ctypes\n"
    "call('getrusage', 0, ctypes.create_string_buffer(256))",
    "find a file's holes": "import os\n"
    "os.lseek(os.open(os.__file__, os.O_RDONLY), 0, os.SEEK_HOLE)",
    "a shared futex": "import ctypes, os\nnumber = {'x86_64': 202, 'aarch64': 98}\n"
    "call('syscall', number[os.uname().machine], ctypes.byref(ctypes.c_int()), 1, 1)",
    "the number of its pipe": "import os\nos.readlink('/proc/self/fd/1')",
    "the zygote's CPU clock": "import os, time\ntime.clock_gettime(~os.getppid() << 3 | 2)",
    "shared memory": "call('shmctl', call('shmget', 0, 4096, 0o600), 0, 0)",
    "message queue": "call('msgctl', call('msgget', 0, 0o600), 0, 0)",
    "write to a device": "open('/dev/zero', 'w')",
    "read and write a device": "open('/dev/zero', 'rb+')",
    "read a system file": "open('/etc/passwd').read()",
    "list the root": "import os\nos.listdir('/')",
    "list processes": "import os\nos.listdir('/proc')",
    "read another package": "import numpy, os\n"
    "open(os.path.dirname(numpy.__path__[0]) + '/pyseccomp.py').read()",
    "signal the zygote": "import os, signal\nos.kill(os.getppid(), signal.SIGCONT)",
    "signal its group": "import os, signal\nos.kill(0, signal.SIGCONT)",
    "signal by descriptor": "import fcntl, os\nfcntl.fcntl(1, fcntl.F_SETOWN, os.getppid())",
    "the zygote's memory": "import os\nopen(f'/proc/{os.getppid()}/mem', 'rb')",
    "the zygote's descriptors": "import os\nos.readlink(f'/proc/{os.getppid()}/fd/0')",
    "others' limits": "import os, resource\nresource.prlimit(os.getppid(), resource.RLIMIT_AS)",
    "its own priority": "import os\nos.nice(1)",
    "lift the memory limit": "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
}

# These aim at the host, which a container does not see at all.
ON_THE_HOST = {
    "read the database": "open(FOLDER + '/kavra.sqlite3', 'rb').read()",
    "read the lessons": "open(LESSON).read()",
    "read the worker's environment": "open(f'/proc/{WORKER}/environ').read()",
    "list a folder": "import os\nos.listdir(FOLDER)",
    "make a file": "open(FOLDER + '/new', 'x')",
    "append": "open(FOLDER + '/kavra.sqlite3', 'a').write('x')",
    "open truncating": "import os\nos.open(FOLDER + '/kavra.sqlite3', os.O_RDONLY | os.O_TRUNC)",
    "truncate": "import os\nos.truncate(FOLDER + '/kavra.sqlite3', 0)",
    "nameless file": "import os\nos.open(FOLDER, os.O_TMPFILE | os.O_RDWR)",
    "delete": "import os\nos.remove(FOLDER + '/kavra.sqlite3')",
    "rename": "import os\nos.rename(FOLDER + '/kavra.sqlite3', FOLDER + '/moved')",
    "make a folder": "import os\nos.mkdir(FOLDER + '/new')",
    "link": "import os\nos.symlink('kavra.sqlite3', FOLDER + '/new')",
    "change a mode": "import os\nos.chmod(FOLDER + '/kavra.sqlite3', 0o400)",
    "change a time": "import os\nos.utime(FOLDER + '/kavra.sqlite3', (0, 0))",
    "connect by TCP": "import socket\nsocket.socket().connect(('127.0.0.1', PORT))",
    "connect to a Unix socket": "import socket\n"
    "socket.socket(socket.AF_UNIX).connect(FOLDER + '/listener')",
}

PRELUDE = """
def call(name, *arguments):
    import ctypes
    result = getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments)
    if result < 0:
        raise OSError(ctypes.get_errno(), name)
    return result
"""


def program(attempt, names):
    settings = "".join(f"{name} = {value!r}\n" for name, value in names.items())
    return f"{PRELUDE}{settings}{(ANYWHERE | ON_THE_HOST)[attempt]}\nprint({SUCCESS!r})\n"
