# Three replicas behind nginx. Put the keys in kingtut.env first, as docs/deploy.md shows.
name: kingtut

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Long enough for a search of 30 s to finish.
  stop_grace_period: 45s

x-replica: &replica
  <<: *confined
  build: ..
  env_file: kingtut.env
  mem_limit: 768m

services:
  # Each replica is a service, so that one can restart at a time. Its address is fixed, because
  # nginx looks a name up only when it starts.
  replica-1:
    <<: *replica
    networks: { default: { ipv4_address: 172.29.80.11 } }
  replica-2:
    <<: *replica
    networks: { default: { ipv4_address: 172.29.80.12 } }
  replica-3:
    <<: *replica
    networks: { default: { ipv4_address: 172.29.80.13 } }

  nginx:
    <<: *confined
    image: nginx:1.30-alpine
    user: "101:101"
    ports: ["8080:8080", "50051:50051"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    networks: { default: { ipv4_address: 172.29.80.10 } }
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }
      replica-3: { condition: service_healthy }

networks:
  default:
    ipam: { config: [{ subnet: 172.29.80.0/24 }] }
