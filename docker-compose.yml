# One service on SQLite: docker compose up -d --build
# For replicas behind a proxy, see deploy/replicas/ and docs/containers.md.
services:
  solver:
    extends:
      file: deploy/solver.yml
      service: solver
    ports:
      - "${BACCARAT_PUBLISH:-127.0.0.1:8080}:8080"
    volumes:
      - data:/data

volumes:
  data:
