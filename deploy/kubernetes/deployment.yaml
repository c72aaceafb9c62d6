apiVersion: apps/v1
kind: Deployment
metadata:
  name: kingtut
spec:
  # No `replicas`: the autoscaler owns that, and each apply would reset it.
  selector:
    matchLabels: { app.kubernetes.io/name: kingtut }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kingtut }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # Links to a service named kingtut would be KINGTUT_… variables, like the settings.
      enableServiceLinks: false
      # The drain, then a search of 30 s.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: kingtut }
      containers:
        - name: kingtut
          image: kingtut
          ports:
            - { name: http, containerPort: 8080 }
            - { name: grpc, containerPort: 50051 }
          envFrom:
            - secretRef: { name: kingtut }
          env:
            # Calls keep arriving until every proxy has heard that the pod is leaving.
            - { name: KINGTUT_DRAIN_SECONDS, value: "5" }
          startupProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          # One worker, and two searches of up to 256 MB. No CPU limit: a throttled search would
          # stall moves too.
          resources:
            requests: { cpu: "1", memory: 768Mi }
            limits: { memory: 768Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          # Several workers keep their metrics here.
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: { medium: Memory, sizeLimit: 16Mi }
