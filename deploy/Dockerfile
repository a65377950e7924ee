# From the top of a checkout: docker build -f deploy/Dockerfile -t cmas .
FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
# As constraints, the pins fix every version without bringing in the development tools.
RUN python -m venv /opt/cmas && /opt/cmas/bin/pip install --no-cache-dir -c requirements.txt .

FROM python:3.13-slim
RUN useradd --system --uid 10001 --home-dir /var/cache/cmas cmas \
    && install -d -o cmas -m 700 /var/lib/cmas /var/cache/cmas
COPY --from=build /opt/cmas /opt/cmas
ENV PATH=/opt/cmas/bin:$PATH CMAS_DATA=/var/lib/cmas NUMBA_CACHE_DIR=/var/cache/cmas
USER cmas
VOLUME /var/lib/cmas
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=2m CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["cmas"]
CMD ["serve", "--host", "0.0.0.0"]
