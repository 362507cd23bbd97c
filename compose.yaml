# One operator's node. See "Docker" in docs/guides/operator.md.
services:
  node:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      QUORATE_PASSPHRASE_FILE: /run/secrets/passphrase
    # Providers' keys, and whatever $NAME the config uses.
    env_file:
      - { path: operator/env, required: false }
    secrets: [passphrase]
    volumes:
      - home:/data
      - ./operator/files:/files
    ports:
      - "127.0.0.1:4800:4800"
      - "127.0.0.1:4801:4801"
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4801/health').then((it) => process.exit(it.ok ? 0 : 1))"]
      interval: 1m
      timeout: 30s
      start_period: 1m
    logging:
      driver: local

secrets:
  passphrase:
    file: operator/passphrase

volumes:
  home:
