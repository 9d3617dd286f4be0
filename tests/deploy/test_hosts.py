"""The image's environment and the Kubernetes manifest, as far as they run without their hosts."""

import re
import subprocess

import yaml
from kubernetes_validate import validate

from stack import BINARY, ROOT, Server, clean_environment, free_port, solver

MANIFEST = list(yaml.safe_load_all((ROOT / "deploy/kubernetes.yaml").read_text()))
KUBERNETES = "1.37"
INGRESS_IDLE_SECONDS = 60


def test_the_image_listens_on_port_and_its_health_check_asks_there(tmp_path):
    image = dict(re.findall(r"^ENV (\w+)=(\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE))
    environment = {name: value.replace("0.0.0.0", "127.0.0.1") for name, value in image.items()}
    port = free_port()
    environment |= {"PORT": str(port), "BACCARAT_STORE": "memory"}

    with Server([BINARY], tmp_path / "log", port, environment=environment) as service:
        assert service.call("GET", "/livez").status == 200
        subprocess.run([BINARY, "healthcheck"], env=clean_environment() | environment, check=True)


def test_the_manifest_keeps_to_the_schema():
    assert [validate(part, KUBERNETES, strict=True) and part["kind"] for part in MANIFEST] == [
        "Deployment",
        "Service",
    ]


def test_the_service_takes_the_manifests_settings_and_answers_its_probes(tmp_path):
    (container,) = MANIFEST[0]["spec"]["template"]["spec"]["containers"]
    settings = {variable["name"]: variable["value"] for variable in container["env"]}

    with solver(tmp_path, "127.0.0.1", free_port(), settings | {"BACCARAT_STORE": "memory"}) as pod:
        for probe in ("livenessProbe", "readinessProbe"):
            assert pod.call("GET", container[probe]["httpGet"]["path"]).status == 200
        assert "WARN" not in pod.log_with("listening")


def test_a_pod_keeps_an_idle_connection_longer_than_ingress_nginx_does():
    (container,) = MANIFEST[0]["spec"]["template"]["spec"]["containers"]
    settings = {variable["name"]: variable["value"] for variable in container["env"]}

    assert int(settings["BACCARAT_HEADER_TIMEOUT"].removesuffix("s")) > INGRESS_IDLE_SECONDS
