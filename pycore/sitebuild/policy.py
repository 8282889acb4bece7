"""The Content-Security-Policy: what makes the browser, not our good manners, keep the input on the device."""

import base64
import hashlib


def content_security_policy(script: str, style: str, *, may_reach_host: bool) -> str:
    """Allow this one script and stylesheet and no request; the hosted page may reach its host while it loads."""
    host = " 'self'" if may_reach_host else ""
    directives = [
        "default-src 'none'",
        f"script-src {hash_source(script)} 'wasm-unsafe-eval'",
        f"style-src {hash_source(style)}",
        "img-src data: blob:",
        f"worker-src data:{host}",
        f"connect-src{host}" if may_reach_host else "connect-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    return "; ".join(directives)


def hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
