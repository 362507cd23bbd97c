packages:
  - contracts
  - deploy
  - packages/*
  - apps/*
  - examples/dapp
  - scripts/*

catalog:
  "@a2a-js/sdk": 1.3.0
  "@huggingface/transformers": 4.3.2
  "@x402/core": 2.29.0
  "@x402/evm": 2.29.0
  "@x402/fetch": 2.29.0
  hardhat: 3.18.0
  hono: ^4.10.0
  kysely: ^0.28.0
  viem: 2.58.8
  vitest: 5.1.2
  zod: ^4.1.0
  fast-check: ^4.3.0

confirmModulesPurge: false
strictDepBuilds: true
allowBuilds:
  esbuild: false
  sharp: false
  protobufjs: false
  onnxruntime-node: false
  secp256k1: false

overrides:
  # 140 MB that only the browser build loads.
  "@huggingface/transformers>onnxruntime-web": "-"
