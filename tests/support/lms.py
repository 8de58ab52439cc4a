"""Local LMSs. Their launches, tokens and deep link checks are those of `lti1p3platform`.

`Lms` also serves grades and members through that library. `Moodle` and `Canvas` add the rules for
scores that those systems' sources have.
"""

import html
import itertools
import json
import threading
from datetime import datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit

from cryptography.hazmat.primitives.serialization import load_pem_private_key
from lti1p3platform import service_connector
from lti1p3platform.exceptions import LtiException
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from pylti1p3.dynamic_registration import generate_key_pair

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, TEACHER = [f"{MEMBERSHIP}#Learner"], [f"{MEMBERSHIP}#Instructor"]
ASSISTANT = [*TEACHER, f"{MEMBERSHIP}/Instructor#TeachingAssistant"]
CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
PAGE = 2


@cache
def key_pair(_name):
    return generate_key_pair(2048)


class _Registration(Registration):
    """Reads its key once. The library would for every token, at 100 ms each."""

    _read = staticmethod(cache(Registration.get_jwk))

    _load = staticmethod(cache(lambda pem: load_pem_private_key(pem.encode(), None)))

    def get_platform_private_key(self):
        return self._load(super().get_platform_private_key())

    def get_kid(self):
        return self._read(self.get_platform_public_key())["kid"]


class _Config(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, lms):
        private, public = key_pair(lms.key)
        own = _Registration().set_iss(lms.url).set_client_id(lms.client_id)
        own.set_deployment_id(lms.deployment).set_oidc_login_url(f"{lms.tool}/lti/login")
        own.set_launch_url(f"{lms.tool}/lti/launch").set_deeplink_launch_url(
            f"{lms.tool}/lti/launch"
        )
        own.set_platform_private_key(private).set_platform_public_key(public)
        self._registration = own.set_tool_key_set_url(f"{lms.tool}/lti/jwks")
        own.set_tool_key_set(lms.tool_keys)

    def get_registration_by_params(self):
        return self._registration


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class _Grades(service_connector.AssignmentsGradesService):
    def __init__(self, lms, request):
        super().__init__(request, _Config(lms=lms), f"{lms.url}/lineitems")
        self.lms = lms

    def find_lineitems(self, **_query):
        return {"content": list(self.lms.columns.values()), "has_next": False}

    def create_lineitem(self, creation_data):
        return self.lms.add_column(creation_data)

    def update_score(self, line_item_id, score):
        self.lms.accept(line_item_id, score)
        return UpdateScoreStatus.CREATED

    def get_results(self, line_item_id, user_id, **_query):
        held = self.lms.scores.get((line_item_id, user_id), [])[-1:]
        shown = [
            {"resultScore": s.get("scoreGiven"), "resultMaximum": s["scoreMaximum"]} for s in held
        ]
        return {"content": [each | {"userId": user_id} for each in shown], "has_next": False}

    find_lineitem = update_lineitem = delete_lineitem = None


class _Members(service_connector.NamesRoleProvisioningService):
    def __init__(self, lms, request):
        super().__init__(request, _Config(lms=lms), f"{lms.url}/members")
        self.lms = lms

    def get_context_by_id(self):
        return Context(id="c1", label="ML", title="ML 101")

    def get_member_data_page(self, page, limit):
        start = (page - 1) * limit
        members = self.lms.members
        return {"content": members[start : start + limit], "has_next": start + limit < len(members)}


class Answer(Exception):
    def __init__(self, status, body="", **headers):
        self.status, self.body, self.headers = status, body, headers


class Lms:
    product = "other"

    def __init__(self, tool="http://testserver", host="127.0.0.1"):
        self.tool, self.tool_keys, self.key = tool, None, "lms"
        self.client_id, self.deployment = "client-1", "1"
        self.columns, self.scores, self.members, self.links = {}, {}, [], []
        self.requests, self.launches, self.registered = [], [], None
        self.ungradable, self.configuration = set(), {}
        # Each is given the request, before or after it is handled, and may raise an Answer.
        self.before = self.after = lambda request: None
        self._ids = itertools.count(1)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://{host}:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def details(self):
        """What an admin enters by hand."""
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("auth", "token", "jwks")}
        ids = {"issuer": self.url, "client_id": self.client_id, "deployments": self.deployment}
        return {"name": "Campus LMS", "origins": self.url, **urls, **ids}

    def add_column(self, column):
        number = str(next(self._ids))
        self.columns[number] = column | {"id": f"{self.url}/lineitems/{number}/lineitem?type_id=1"}
        return self.columns[number]

    def grades(self, column="1"):
        return {
            user: own[-1].get("scoreGiven")
            for (at, user), own in self.scores.items()
            if at == column
        }

    def login_url(self, sub, roles=LEARNER, **launch):
        self.launches.append({"sub": sub, "roles": roles, **launch})
        login = _Login(None, _Config(lms=self))
        login.set_lti_message_hint(str(len(self.launches)))
        return login.initiate_login(sub)

    def authorize(self, query):
        """Returns the form that the browser posts to the tool."""
        asked = self.launches[int(query["lti_message_hint"]) - 1]
        assert (query["login_hint"], query["redirect_uri"]) == (
            asked["sub"],
            f"{self.tool}/lti/launch",
        )
        launch = _Launch(SimpleNamespace(get_data=query), _Config(lms=self))
        launch.set_user_data(asked["sub"], asked["roles"], asked.get("name"), asked.get("email"))
        launch.set_launch_context_claim(asked.get("course", "c1"), context_title="ML 101")
        launch.set_nrps(f"{self.url}/members?limit={PAGE}")
        column = self.columns.get(asked.get("column"), {})
        launch.set_ags(f"{self.url}/lineitems", column.get("id"))
        if asked.get("deep_link"):
            launch.set_dl(f"{self.url}/return", extra_data="opaque")
        else:
            launch.set_resource_link_claim("link-1")
        if "lesson" in asked:
            launch.set_custom_parameters_claim({"lesson": asked["lesson"]})
        launch.set_extra_claims(asked.get("claims", {}))
        return launch.set_id_token_expiration(asked.get("lasts", 300)).lti_launch()

    def take_links(self, form):
        links = _Config(lms=self).validate_deeplinking_resp(form)
        self.links += links
        for link in links:
            if "lineItem" in link:
                self.add_column(link["lineItem"])
        return links

    def accept(self, column, score):
        if column not in self.columns:
            raise Answer(404)
        self.scores.setdefault((column, score["userId"]), []).append(score)

    def _register(self, request):
        if request.headers["Authorization"] != "Bearer once" or self.registered:
            raise Answer(401)
        self.registered = request.json
        own = {} if self.product == "canvas" else {"deployment_id": self.deployment}
        return request.json | {"client_id": self.client_id, TOOL: request.json[TOOL] | own}

    def _served(self, service, handler, **arguments):
        answer = service.handle_resp(getattr(service, handler), **arguments)
        result = answer.result
        if isinstance(result, dict) and "next" in result:
            raise Answer(200, result, Link=generate_next_link(result.pop("next")))
        raise Answer(
            answer.code, result["content"] if "content" in (result or {}) else result or ""
        )

    def _answer(self, request):
        query, config = request.get_data, _Config(lms=self)
        match request.path.strip("/").split("/"):
            case ["jwks"]:
                return config.get_jwks()
            case ["token"]:
                try:
                    return config.get_access_token(request.form_data)
                except LtiException as error:
                    raise Answer(400, {"error": str(error)}) from None
            case ["frame"]:
                source = html.escape(query["src"])
                return f'<title>LMS</title><iframe width=900 height=500 src="{source}"></iframe>'
            case ["auth"]:
                form = self.authorize(query)
                action = form.pop("launch_url")
                inputs = "".join(
                    f'<input name="{name}" value="{each}">' for name, each in form.items()
                )
                script = "<script>document.forms[0].submit()</script>"
                return f'<form method=post action="{action}">{inputs}</form>{script}'
            case ["return"]:
                return f"<p>Links saved: {len(self.take_links(request.form_data))}"
            case ["configuration"]:
                return {
                    "issuer": self.url,
                    "authorization_endpoint": f"{self.url}/auth",
                    "token_endpoint": f"{self.url}/token",
                    "jwks_uri": f"{self.url}/jwks",
                    "registration_endpoint": f"{self.url}/register",
                    "https://purl.imsglobal.org/spec/lti-platform-configuration": {
                        "product_family_code": self.product
                    },
                } | self.configuration
            case ["register"]:
                return self._register(request)
            case ["members"]:
                query.update({name: int(each) for name, each in ({"page": 1} | query).items()})
                self._served(_Members(self, request), "handle_get_members")
            case ["lineitems"]:
                handler = "handle_create_lineitem" if request.json else "handle_get_lineitems"
                self._served(_Grades(self, request), handler)
            case ["lineitems", column, "lineitem", "scores" | "results" as what]:
                handler = "handle_update_score" if what == "scores" else "handle_get_results"
                self._served(_Grades(self, request), handler, line_item_id=column)
        raise Answer(404)

    def respond(self, request):
        self.requests.append(request)
        try:
            self.before(request)
            try:
                raise Answer(200, self._answer(request))
            finally:
                self.after(request)
        except Answer as answer:
            return answer

    def _handler(self):
        lms = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                is_json = "json" in self.headers.get("Content-Type", "")
                request = SimpleNamespace(
                    method=self.command,
                    path=url.path,
                    headers=self.headers,
                    get_data=dict(parse_qsl(url.query)),
                    form_data={} if is_json else dict(parse_qsl(body)),
                    json=json.loads(body) if is_json else None,
                )
                answer = lms.respond(request)
                if not answer.status:
                    return
                is_page = isinstance(answer.body, str)
                data = (answer.body if is_page else json.dumps(answer.body)).encode()
                self.send_response(answer.status)
                kind = "text/html" if is_page else "application/json"
                for header in {
                    "Content-Type": kind,
                    "Content-Length": len(data),
                    **answer.headers,
                }.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(data)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        return Handler

    def framing(self, url):
        return f"{self.url}/frame?{urlencode({'src': url})}"

    def _last(self, column, score):
        held = self.scores.get((column, score["userId"]))
        return held and datetime.fromisoformat(held[-1]["timestamp"]).timestamp()


class Moodle(Lms):
    product = "moodle"

    def accept(self, column, score):
        if score["userId"] in self.ungradable or "scoreMaximum" not in score:
            raise Answer(400)
        last = self._last(column, score)
        if last and int(last) >= int(datetime.fromisoformat(score["timestamp"]).timestamp()):
            raise Answer(409)
        if score["gradingProgress"] != "FullyGraded":
            score.pop("scoreGiven", None)
        super().accept(column, score)


class Canvas(Lms):
    product = "canvas"

    def _answer(self, request):
        if request.headers.get("User-Agent", "python-").startswith("python-"):
            raise Answer(403, "No User-Agent of the program's own.")
        return super()._answer(request)

    def accept(self, column, score):
        if score["userId"] in self.ungradable:
            raise Answer(
                422, {"errors": {"message": "User not found in course or is not a student"}}
            )
        last = self._last(column, score)
        if last and last > datetime.fromisoformat(score["timestamp"]).timestamp():
            raise Answer(
                400, {"errors": {"message": "Provided timestamp before last updated timestamp"}}
            )
        super().accept(column, score)

    def attempts(self, column, user):
        """When Canvas takes each attempt to have been handed in."""
        own = [(s, s.get(CANVAS_SUBMISSION, {})) for s in self.scores[column, user]]
        return [
            datetime.fromisoformat(extension.get("submitted_at") or score["timestamp"])
            for score, extension in own
            if extension.get("new_submission", True)
        ]
