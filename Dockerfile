# The web server and the worker. Learners' code runs in the image of sandbox/Dockerfile.
ARG PYTHON_IMAGE=python:3.13-slim-trixie

FROM ${PYTHON_IMAGE} AS base
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore \
    PYTHONUNBUFFERED=1 KAVRA_HOME=/var/lib/kavra

FROM base AS build
WORKDIR /src
COPY pyproject.toml uv.lock ./
# The lock file also fixes the versions of uv itself and of the build back end.
# The libraries that are pruned are needed only in the sandbox's image.
RUN python3 -m pip install "uv==$(grep -A 1 -x 'name = "uv"' uv.lock | tail -n 1 | cut -d '"' -f 2)" \
    && uv export --quiet --frozen --no-dev --no-emit-project \
        --prune contourpy --prune matplotlib --prune pandas --prune scikit-learn --prune scipy \
        --output-file /tmp/runtime.txt \
    && uv export --quiet --frozen --only-dev --no-hashes --output-file /tmp/build.txt
COPY . .
RUN uv build --no-cache --wheel --build-constraints /tmp/build.txt --out-dir /tmp/app \
    && cp deploy/make_secrets.py manage.py /tmp/app/

FROM base
WORKDIR /opt/kavra
EXPOSE 8000
CMD ["kavra", "serve", "--host", "0.0.0.0", "--port", "8000"]
COPY --from=build /tmp/runtime.txt /opt/kavra/requirements.txt
RUN useradd --uid 10001 --user-group --home-dir "$KAVRA_HOME" --create-home kavra \
    && python3 -m pip install --quiet --no-deps --ignore-installed --require-hashes \
        --requirement /opt/kavra/requirements.txt
COPY --from=build /tmp/app /opt/kavra
RUN python3 -m pip install --no-deps /opt/kavra/*.whl
USER kavra
