//! `psxtask-mcp [PORT]` speaks MCP, and has the xtask carry out the tools' calls.
//!
//! With a port it serves Streamable HTTP. With none, its one client's lines come and go through the
//! xtask, as packets for [`EVERYONE`]. Each call has a number, as if it were a client.

use std::collections::HashMap;
use std::env;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Context, Result};
use axum::Router;
use base64::prelude::{BASE64_STANDARD, Engine};
use psxtask_server::guard::Token;
use psxtask_server::wire::{EVERYONE, Kind, MAX_MESSAGE, Packet};
use psxtask_server::{follow_xtask, listen, read_setup, report};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value as Json, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let setup: Json = serde_json::from_str(&read_setup()?)?;
    let text = |key: &str| setup[key].as_str().unwrap_or_default().to_owned();
    let info = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
        .with_server_info(Implementation::new("psxtask", text("version")))
        .with_instructions(text("instructions"));
    let tools = serde_json::from_value(setup["tools"].clone())?;
    let handler = Handler { info, tools, calls: Arc::default() };

    let (calls, (sender, lines)) = (handler.calls.clone(), mpsc::unbounded_channel());
    // Sending fails only when nobody waits any more.
    follow_xtask(move |packet| match calls.waiting().remove(&packet.client) {
        Some(call) => drop(call.send(packet)),
        None if packet.client == EVERYONE => drop(sender.send(packet)),
        None => {}
    });
    let Some(port) = env::args().nth(1) else { return serve_lines(handler, lines).await };
    let mut config = StreamableHttpServerConfig::default();
    config.max_request_body_bytes = MAX_MESSAGE;
    let sessions = Arc::new(LocalSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(handler.clone()), sessions, config);
    listen(&port, Token::Bearer(text("token")), Router::new().nest_service("/mcp", service)).await
}

async fn serve_lines(handler: Handler, mut lines: mpsc::UnboundedReceiver<Packet>) -> Result<()> {
    let (ours, theirs) = tokio::io::duplex(1 << 16);
    let (from_output, mut to_input) = tokio::io::split(ours);
    tokio::spawn(async move {
        while let Some(Packet { kind: Kind::Text, data, .. }) = lines.recv().await {
            to_input.write_all(&data).await?;
        }
        to_input.shutdown().await
    });
    let output = tokio::spawn(async move {
        let mut lines = BufReader::new(from_output).lines();
        while let Ok(Some(line)) = lines.next_line().await {
            report(EVERYONE, Kind::Text, line.into());
        }
    });
    report(EVERYONE, Kind::Ready, Vec::new());
    // It fails if the client leaves before it has begun.
    if let Ok(running) = handler.serve(theirs).await {
        running.waiting().await?;
    }
    Ok(output.await?)
}

#[derive(Clone)]
struct Handler {
    info: ServerConfig,
    tools: Vec<Tool>,
    calls: Arc<Calls>,
}

#[derive(Default)]
struct Calls {
    last: AtomicU32,
    waiting: Mutex<HashMap<u32, oneshot::Sender<Packet>>>,
}

/// Tells the xtask when nobody waits for a call any more, which cancels one that is not done.
struct Call(u32);

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        self.info.clone()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.clone()))
    }

    async fn call_tool(
        &self,
        CallToolRequestParams { name, arguments, .. }: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if self.tools.iter().all(|tool| tool.name != name) {
            return Err(ErrorData::invalid_params(format!("there is no tool named {name}"), None));
        }
        let call = Call(self.calls.last.fetch_add(1, Ordering::Relaxed) + 1);
        let (sender, answer) = oneshot::channel();
        self.calls.waiting().insert(call.0, sender);
        let request = json!({ "name": name, "arguments": arguments.unwrap_or_default() });
        report(call.0, Kind::Text, request.to_string().into());
        let answer = context.ct.run_until_cancelled(answer).await.context("the call was cancelled");
        let result = answer.and_then(|answer| tool_result(&answer?));
        result.map(Into::into).map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }
}

/// An answer's bytes, if it has any, are a PNG.
fn tool_result(answer: &Packet) -> Result<CallToolResult> {
    let (json, image) = answer.parts().context("the answer is cut short")?;
    let answer: Json = serde_json::from_slice(json)?;
    let value = answer.get("error").unwrap_or(&answer["result"]);
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut content = vec![json!({ "type": "text", "text": text })];
    if !image.is_empty() {
        content.push(json!({ "type": "image", "mimeType": "image/png", "data": BASE64_STANDARD.encode(image) }));
    }
    let content = serde_json::from_value(content.into())?;
    let is_error = answer.get("error").is_some();
    Ok(if is_error { CallToolResult::error(content) } else { CallToolResult::success(content) })
}

impl Calls {
    fn waiting(&self) -> MutexGuard<'_, HashMap<u32, oneshot::Sender<Packet>>> {
        self.waiting.lock().expect("using a map does not panic")
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        report(self.0, Kind::Closed, Vec::new());
    }
}
