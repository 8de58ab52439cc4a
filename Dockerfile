# The web server and the worker. Learners' code runs in the image of sandbox/Dockerfile.
ARG PYTHON_IMAGE=python:3.13-slim-trixie

FROM ${PYTHON_IMAGE} AS dependencies
ENV UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src
COPY pyproject.toml uv.lock ./
RUN python3 -m pip install --no-cache-dir --disable-pip-version-check --root-user-action ignore \
        "uv==$(grep -A 1 -x 'name = "uv"' uv.lock | tail -n 1 | cut -d '"' -f 2)"
# Exported first, as `uv sync` would fetch from the lock's own addresses and ignore a mirror.
RUN uv export --quiet --frozen --no-emit-project --no-dev --output-file /tmp/runtime.txt \
    && uv export --quiet --frozen --only-dev --no-hashes --output-file /tmp/build.txt \
    && uv venv --python python3 /opt/kavra \
    && uv pip install --quiet --python /opt/kavra --require-hashes --requirements /tmp/runtime.txt

FROM dependencies AS app
COPY . .
RUN uv build --wheel --build-constraints /tmp/build.txt --out-dir /tmp/dist \
    && uv pip install --python /opt/kavra --prefix /app --no-deps /tmp/dist/*.whl

FROM ${PYTHON_IMAGE}
RUN useradd --uid 10001 --user-group --home-dir /var/lib/kavra --create-home kavra
COPY --from=dependencies /opt/kavra /opt/kavra
COPY deploy/make_secrets.py /opt/kavra/
COPY --from=app /app /opt/kavra
ENV PATH=/opt/kavra/bin:$PATH KAVRA_HOME=/var/lib/kavra PYTHONUNBUFFERED=1
USER kavra
EXPOSE 8000
CMD ["kavra", "serve", "--host", "0.0.0.0", "--port", "8000"]
