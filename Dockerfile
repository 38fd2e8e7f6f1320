FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/fearbot && /opt/fearbot/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --create-home --uid 10001 fearbot && install -d -o fearbot /data
COPY --from=build /opt/fearbot /opt/fearbot
ENV PATH=/opt/fearbot/bin:$PATH DATABASE_URL=sqlite:////data/fearbot.db
USER fearbot
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=90s CMD ["fearbot", "health"]
CMD ["fearbot"]
