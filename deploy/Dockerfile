# From the repository's root: docker build -f deploy/Dockerfile -t wyrmhall .

FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
# The wheel's build hook makes the browser app with Node.
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY . .
RUN pip install --constraint constraints.txt hatchling psutil \
    && pip wheel --no-deps --no-build-isolation --wheel-dir /wheels .
RUN python -m venv /opt/wyrmhall \
    && /opt/wyrmhall/bin/pip install --constraint constraints.txt /wheels/wyrmhall-*.whl

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin wyrmhall \
    && install -d -o wyrmhall -g wyrmhall -m 0700 /data
COPY --from=build /opt/wyrmhall /opt/wyrmhall
ENV PATH=/opt/wyrmhall/bin:$PATH WYRMHALL_HOST=0.0.0.0 WYRMHALL_PORT=8000 WYRMHALL_DATA=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s CMD ["python", "-c", \
    "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.environ[\"WYRMHALL_PORT\"]}/readyz', timeout=5)"]
ENTRYPOINT ["wyrmhall"]
CMD ["serve"]
