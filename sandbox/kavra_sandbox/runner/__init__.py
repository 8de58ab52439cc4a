"""The code that runs inside the sandbox, in three kinds of process.

The supervisor talks to the worker and enforces limits. The zygote has numpy loaded, and forks a
child for each job. The child confines itself and runs the job.

This package is sent as source, so it imports only itself, the standard library, numpy,
pyseccomp, and the libraries that the runner was started with.
"""
