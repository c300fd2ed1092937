//! Lets in only the page that the user opened, or the client that they set up.
//!
//! The token keeps out other users and programs. The `Host` keeps out a site whose name has been
//! pointed at this machine, and the `Origin` one that has learnt the token.

use axum::extract::{Request, State};
use axum::http::header::{
    AUTHORIZATION, CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY,
    WWW_AUTHENTICATE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use constant_time_eq::constant_time_eq;

const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

#[derive(Clone)]
pub struct Guard {
    pub token: Token,
    pub port: u16,
}

/// A secret, by where a request must have it.
#[derive(Clone)]
pub enum Token {
    /// A page cannot give its socket a header.
    Query(String),
    Bearer(String),
}

pub async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    if let Some(refusal) = guard.refusal(&request) {
        return refusal;
    }
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "no-referrer"),
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, next.run(request).await).into_response()
}

impl Guard {
    fn refusal(&self, request: &Request) -> Option<Response> {
        if !self.is_local(request) {
            return Some(StatusCode::FORBIDDEN.into_response());
        }
        let matches =
            |given: &str, token: &str| constant_time_eq(given.as_bytes(), token.as_bytes());
        match &self.token {
            Token::Query(token) => {
                let pairs = request.uri().query().unwrap_or_default().split('&');
                let mut given = pairs.filter_map(|pair| pair.strip_prefix("token="));
                let advice = "Open the whole address that `cargo xtask edit` printed.\n";
                (!given.any(|it| matches(it, token)))
                    .then(|| (StatusCode::FORBIDDEN, advice).into_response())
            }
            Token::Bearer(token) => {
                let (scheme, given) = header(request, AUTHORIZATION)
                    .and_then(|it| it.split_once(' '))
                    .unwrap_or_default();
                let is_right = scheme.eq_ignore_ascii_case("bearer") && matches(given, token);
                (!is_right).then(|| {
                    (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")]).into_response()
                })
            }
        }
    }

    /// Whether a request is addressed to this server, and comes from no other site.
    fn is_local(&self, request: &Request) -> bool {
        let host = header(request, HOST).unwrap_or_default();
        let is_ours =
            ["127.0.0.1", "localhost"].iter().any(|it| host == format!("{it}:{}", self.port));
        is_ours
            && header(request, ORIGIN)
                .is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
    }
}

fn header(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|it| it.to_str().unwrap_or_default())
}
