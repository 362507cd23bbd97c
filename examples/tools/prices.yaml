# Reads two APIs. The first needs the secret that web.json in this folder names.
name: prices
tools: [web]
web:
  - { host: api.example.com, verification: zktls, secret: prices }
  - { host: data.example.org, verification: refetch, toleranceBps: 50 }
