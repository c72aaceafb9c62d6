apiVersion: v1
kind: Service
metadata:
  name: kingtut
spec:
  selector: { app.kubernetes.io/name: kingtut }
  ports:
    - { name: http, port: 8080, targetPort: http, appProtocol: http }
    - { name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c }
---
# A service balances connections, and a gRPC channel has only one. This name gives the address of
# each pod, for channels that balance their own calls.
apiVersion: v1
kind: Service
metadata:
  name: kingtut-pods
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: kingtut }
  ports:
    - { name: grpc, port: 50051, targetPort: grpc }
