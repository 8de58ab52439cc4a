# The sandbox image with torch added. `kavra add-torch` builds it, and gives the arguments.
ARG SANDBOX_IMAGE
FROM ${SANDBOX_IMAGE}
ARG TORCH
ARG TORCH_INDEX

COPY requirements-torch.txt /tmp/requirements.txt

RUN umask 022 \
    && export PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore \
    && python3 -m pip install --only-binary :all: --no-deps --ignore-installed \
        --requirement /tmp/requirements.txt \
    && python3 -m pip install --only-binary :all: --index-url "$TORCH_INDEX" "$TORCH" \
    && rm /tmp/requirements.txt \
    && python3 -c 'import torch'
