# The runtime image needs only libgcc and a glibc at least as new as the builder's.
ARG BUILDER_IMAGE=rust:1.95-slim-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

FROM ${BUILDER_IMAGE} AS builder
WORKDIR /build

# The dependencies are built under an empty program, so that their layer outlives source changes.
# Cargo refuses a manifest that names a missing file, hence the empty library and benchmark.
COPY Cargo.toml Cargo.lock ./
RUN mkdir -p src benches/figures \
    && echo '#![allow(missing_docs)] fn main() {}' > src/main.rs \
    && echo '#![allow(missing_docs)]' > src/lib.rs \
    && cp src/main.rs benches/figures/main.rs \
    && cargo build --release --locked \
    && rm src/main.rs src/lib.rs target/release/baccarat-solver

COPY LICENSE-APACHE LICENSE-MIT ./
COPY src src
COPY web web
# COPY keeps modification times, by which Cargo would take the empty program to be up to date.
RUN touch src/main.rs src/lib.rs \
    && cargo build --release --locked \
    && mkdir /data

FROM ${RUNTIME_IMAGE}
# For rediss:// and valkeys://.
COPY --from=builder /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=builder /build/target/release/baccarat-solver /usr/local/bin/baccarat-solver
# A new volume takes its owner from this directory.
COPY --from=builder --chown=65532:65532 /data /data

USER 65532:65532
# The default store, sqlite:baccarat.db, is in the working directory.
WORKDIR /data
VOLUME /data
# The port is 8080, or the one that a host names in PORT.
ENV BACCARAT_LISTEN_HOST=0.0.0.0
# Otherwise glibc keeps a heap for each thread, as large as that thread has ever needed, and keeps
# the memory of large answers there once they are sent.
ENV MALLOC_ARENA_MAX=1
ENV MALLOC_MMAP_THRESHOLD_=262144
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["/usr/local/bin/baccarat-solver", "healthcheck"]
ENTRYPOINT ["/usr/local/bin/baccarat-solver"]
