"""A real OpenID Connect provider on loopback, with Kavra registered as its client."""

import threading
import warnings

import requests
from werkzeug.serving import make_server

with warnings.catch_warnings(record=True):
    import oidc_provider_mock

CALLBACK = "/accounts/campus/callback/"


class Provider:
    """It holds Kavra to its secret and its redirect address. Needs AUTHLIB_INSECURE_TRANSPORT."""

    def __init__(self, site):
        app = oidc_provider_mock.app(require_client_registration=True)
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        # Not the name that Kavra has, so that a browser takes the two for different sites.
        self.url = f"http://localhost:{self._server.server_port}"
        client = {
            "redirect_uris": [site + CALLBACK],
            "token_endpoint_auth_method": "client_secret_basic",
        }
        client = requests.post(f"{self.url}/oauth2/clients", json=client, timeout=20).json()
        self.settings = {
            "KAVRA_OIDC_ISSUER": self.url,
            "KAVRA_OIDC_CLIENT_ID": client["client_id"],
            "KAVRA_OIDC_CLIENT_SECRET": client["client_secret"],
        }

    def add(self, subject, **claims):
        requests.put(f"{self.url}/users/{subject}", json=claims, timeout=20).raise_for_status()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
