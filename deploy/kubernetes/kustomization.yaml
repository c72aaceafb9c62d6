apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml

# Set newName to the image that you built from the Dockerfile and pushed.
images:
  - name: kingtut
    newName: registry.example.com/kingtut
    newTag: 1.2.0

# The secret's name ends in a hash of its content, so applying new keys is a rolling restart.
secretGenerator:
  - name: kingtut
    envs: [kingtut.env]
