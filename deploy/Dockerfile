# Build from the project's folder: docker build -f deploy/Dockerfile -t noughts .
FROM python:3.15-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY engines engines
COPY server server
COPY clients clients
RUN python -m venv /opt/noughts \
 && /opt/noughts/bin/pip install --no-cache-dir -c constraints.txt . \
 && /opt/noughts/bin/pip uninstall --yes py-rattler

FROM python:3.15-slim
COPY --from=build /opt/noughts /opt/noughts
# The image holds no Redis and cannot fetch one: give it NOUGHTS_REDIS.
ENV PATH=/opt/noughts/bin:$PATH NOUGHTS_HOST=0.0.0.0 NOUGHTS_FETCH_REDIS=false NOUGHTS_DATA_DIR=/tmp
ENV NUMBA_CACHE_DIR=/tmp/numba
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=3s --start-period=15s \
  CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["noughts"]
CMD ["serve"]
