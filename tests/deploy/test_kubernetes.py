"""The manifests, applied to a real API server. It has no nodes, so no pod runs."""

import base64
import json
import secrets
import shutil

import httpx
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.deploy.tools import DEPLOY, run, started
from tests.servers import KEY, OTHER_KEY, free_ports, wait_until

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    """kubectl for a private API server, in a namespace that admits only restricted pods."""
    folder = tmp_path_factory.mktemp("kubernetes")
    etcd, peer, api = (f"127.0.0.1:{port}" for port in free_ports(3))
    token, signing_key, log = secrets.token_hex(), folder / "signing.pem", folder / "log"
    (folder / "tokens.csv").write_text(f"{token},tester,1,system:masters\n")
    (folder / "kubeconfig").touch()
    signing_key.write_bytes(
        ec.generate_private_key(ec.SECP256R1()).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.TraditionalOpenSSL,
            serialization.NoEncryption(),
        )
    )
    etcd_options = [
        f"--data-dir={folder}/etcd",
        f"--listen-client-urls=http://{etcd}",
        f"--advertise-client-urls=http://{etcd}",
        f"--listen-peer-urls=http://{peer}",
    ]
    api_options = [
        f"--etcd-servers=http://{etcd}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        f"--secure-port={api.partition(':')[2]}",
        f"--cert-dir={folder}",
        f"--token-auth-file={folder}/tokens.csv",
        "--authorization-mode=RBAC",
        "--service-cluster-ip-range=10.0.0.0/24",
        f"--service-account-issuer=https://{api}",
        f"--service-account-key-file={signing_key}",
        f"--service-account-signing-key-file={signing_key}",
    ]
    client_options = [
        f"--kubeconfig={folder}/kubeconfig",
        f"--cache-dir={folder}/cache",
        f"--server=https://{api}",
        f"--certificate-authority={folder}/apiserver.crt",
        f"--token={token}",
        "--namespace=games",
        "--warnings-as-errors",
    ]

    def call(*arguments, **options):
        return run("kubectl", *client_options, *arguments, **options)

    with (
        started("etcd", *etcd_options, log=log),
        started("kube-apiserver", *api_options, log=log) as server,
    ):

        def is_ready():
            assert server.poll() is None, log.read_text()
            try:
                return httpx.get(f"https://{api}/readyz", verify=False, trust_env=False).is_success
            except httpx.TransportError:
                return False

        wait_until(is_ready, 120)
        call("create", "namespace", "games")
        call("create", "serviceaccount", "default")
        call("label", "namespace", "games", "pod-security.kubernetes.io/enforce=restricted")
        yield call


def apply(kubectl, folder, keys):
    """The objects that the server stored, by kind and name."""
    shutil.copytree(DEPLOY / "kubernetes", folder, dirs_exist_ok=True)
    (folder / "kingtut.env").write_text(f"KINGTUT_KEYS={keys}\n")
    items = json.loads(kubectl("apply", "--validate=strict", "-k", folder, "-o=json"))["items"]
    return {(item["kind"], item["metadata"]["name"]): item for item in items}


def test_the_objects_are_accepted_and_fit_together(kubectl, tmp_path):
    objects = apply(kubectl, tmp_path, KEY)
    template = objects["Deployment", "kingtut"]["spec"]["template"]
    labels, (container,) = template["metadata"]["labels"], template["spec"]["containers"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}

    for name in ("kingtut", "kingtut-pods"):
        service = objects["Service", name]["spec"]
        assert service["selector"] == labels
        assert all(ports[port["targetPort"]] == port["port"] for port in service["ports"])
    assert objects["PodDisruptionBudget", "kingtut"]["spec"]["selector"]["matchLabels"] == labels
    target = objects["HorizontalPodAutoscaler", "kingtut"]["spec"]["scaleTargetRef"]
    assert (target["kind"], target["name"]) in objects
    secret = objects["Secret", container["envFrom"][0]["secretRef"]["name"]]
    assert base64.b64decode(secret["data"]["KINGTUT_KEYS"]).decode() == KEY


def test_the_pod_meets_the_restricted_standard(kubectl, tmp_path):
    spec = apply(kubectl, tmp_path, KEY)["Deployment", "kingtut"]["spec"]["template"]["spec"]
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "one"}, "spec": spec}
    create = ("create", "--dry-run=server", "-f", "-")
    assert "created" in kubectl(*create, input=json.dumps(pod))
    del spec["securityContext"]
    with pytest.raises(AssertionError, match="violates PodSecurity"):
        kubectl(*create, input=json.dumps(pod))


def test_new_keys_start_a_rollout(kubectl, tmp_path):
    def template(keys):
        return apply(kubectl, tmp_path, keys)["Deployment", "kingtut"]["spec"]["template"]

    assert template(KEY) == template(KEY) != template(f"{KEY},{OTHER_KEY}")
