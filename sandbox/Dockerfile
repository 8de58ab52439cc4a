# Python and the libraries that programs may use. The worker sends the runner itself over stdin.
# No BuildKit syntax, since the docker Python package builds this with the classic builder.
ARG PYTHON_IMAGE=python:3.13-slim-trixie
FROM ${PYTHON_IMAGE}

# Debian's own images have it already, as apt needs it.
RUN dpkg --status libseccomp2 >/dev/null 2>&1 || ( \
        apt-get update \
        && apt-get install --yes --no-install-recommends libseccomp2 \
        && rm -rf /var/lib/apt/lists/* )

COPY requirements.txt /tmp/requirements.txt

# The official image ships no bytecode, and under a read-only root every start would compile again.
RUN umask 022 \
    && python3 -m pip install --no-cache-dir --no-compile --no-deps --only-binary :all: \
        --ignore-installed --disable-pip-version-check --root-user-action ignore \
        --requirement /tmp/requirements.txt \
    && rm /tmp/requirements.txt \
    && python3 -m compileall -q -j 0 -x '/(tests?|pip)/' \
        $(python3 -c 'import sysconfig; print(*map(sysconfig.get_path, ["stdlib", "platlib"]))') \
    && python3 -c 'import matplotlib, numpy, pandas, pyseccomp, scipy, sklearn'
