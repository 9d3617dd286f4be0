# Two replicas on a Redis or Valkey of your own. Push the image, put its name below, and then:
#   kubectl create secret generic baccarat-solver \
#     --from-literal=BACCARAT_STORE=redis://… --from-literal=BACCARAT_API_TOKENS=…
#   kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: baccarat-solver
spec:
  replicas: 2
  selector:
    matchLabels: {app: baccarat-solver}
  template:
    metadata:
      labels: {app: baccarat-solver}
    spec:
      # Service links would be variables named BACCARAT_SOLVER_*, each warned of as no setting.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Longer than the shutdown delay and the shutdown timeout together.
      terminationGracePeriodSeconds: 20
      containers:
        - name: solver
          image: registry.example.com/baccarat-solver:0.1.0
          ports:
            - {name: http, containerPort: 8080}
          envFrom:
            - secretRef: {name: baccarat-solver}
          env:
            - {name: BACCARAT_LOG_FORMAT, value: json}
            - {name: BACCARAT_SHUTDOWN_DELAY, value: 5s}
            # Longer than the 60 s for which ingress-nginx keeps an idle connection. Otherwise it may
            # send a request on one that the service is closing.
            - {name: BACCARAT_HEADER_TIMEOUT, value: 75s}
            # The addresses of your ingress.
            - {name: BACCARAT_TRUSTED_PROXIES, value: ""}
          livenessProbe:
            httpGet: {path: /livez, port: http}
            timeoutSeconds: 5
          # While the store is down no pod is ready. To go on solving then, ask /livez here too.
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata:
  name: baccarat-solver
spec:
  selector: {app: baccarat-solver}
  ports:
    - {name: http, port: 80, targetPort: http}
