//! The state of a session, and the routing of each message to its handler.

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    CompletionOptions, InitializeResult, LogMessageParams, MarkupKind, MessageType, OneOf, PublishDiagnosticsParams,
    RenameOptions, SemanticTokensFullOptions, SemanticTokensOptions, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, TextDocumentSyncOptions, Url, WorkspaceFolder,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::open_files::OpenFiles;
use super::{requests, translate};
use crate::cli::files::ENDINGS;

type Reply = Result<Value, (ErrorCode, String)>;

#[derive(Default)]
pub struct Server {
    stage: Stage,
    takes_markdown: bool,
    /// The editor can be asked to report files that change on disk.
    can_watch: bool,
    open: OpenFiles,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    New,
    Running,
    ShutDown,
}

/// The first request, with only what the server uses. To read all of lsp-types' version takes seconds to compile.
enum Initialize {}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Client {
    capabilities: Value,
    workspace_folders: Option<Vec<WorkspaceFolder>>,
}

impl request::Request for Initialize {
    type Params = Client;
    type Result = InitializeResult;
    const METHOD: &str = request::Initialize::METHOD;
}

pub fn is_exit(message: &Message) -> bool {
    matches!(message, Message::Notification(notification) if notification.method == notification::Exit::METHOD)
}

impl Server {
    pub fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    /// Handles one message, and returns those to send back.
    pub fn handle(&mut self, message: Message) -> Vec<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                let mut replies = self.fresh_diagnostics();
                replies.push(Message::Response(match self.on_request(&method, params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, message)) => Response::new_err(id, code as i32, message),
                }));
                replies
            }
            Message::Notification(Notification { method, params }) if self.stage == Stage::Running => {
                // A notification cannot be answered, so its fault goes to the editor's log.
                let log =
                    |error| LogMessageParams { typ: MessageType::ERROR, message: format!("Bad {method}: {error}.") };
                let reply = self
                    .on_notification(&method, params)
                    .unwrap_or_else(|error| Some(notify::<notification::LogMessage>(log(error))));
                reply.into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The problems of each file that has changed, or whose bases may have.
    pub fn fresh_diagnostics(&mut self) -> Vec<Message> {
        self.open.forget_stale();
        let messages = self.open.take_unpublished().into_iter().filter_map(|(uri, version)| {
            let document = self.open.document(&uri)?;
            let problems = document.diagnostics().iter().map(|it| translate::diagnostic(&self.open, document, it));
            Some(publish(uri, problems.collect(), Some(version)))
        });
        messages.collect()
    }

    fn on_request(&mut self, method: &str, params: Value) -> Reply {
        match (self.stage, method) {
            (Stage::New, Initialize::METHOD) => call::<Initialize>(params, |client| Ok(self.initialize(client))),
            (Stage::New, _) => Err((ErrorCode::ServerNotInitialized, "Send initialize first.".to_owned())),
            (Stage::ShutDown, _) => Err((ErrorCode::InvalidRequest, "The server has been shut down.".to_owned())),
            (_, Initialize::METHOD) => Err((ErrorCode::InvalidRequest, "It has already been sent.".to_owned())),
            (_, request::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            _ => self.on_file_request(method, params),
        }
    }

    fn on_file_request(&self, method: &str, params: Value) -> Reply {
        let markup = if self.takes_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        macro_rules! routes {
            ($($request:ident => $answer:expr,)*) => {
                match method {
                    $(request::$request::METHOD => call::<request::$request>(params, |it| $answer(&self.open, it)),)*
                    _ => Err((ErrorCode::MethodNotFound, format!("vfsheet has no method called {method}."))),
                }
            };
        }
        routes! {
            CodeActionRequest => requests::code_actions,
            Completion => requests::completion,
            DocumentSymbolRequest => requests::symbols,
            Formatting => requests::formatting,
            GotoDefinition => requests::definition,
            HoverRequest => |open, params| requests::hover(open, params, markup),
            PrepareRenameRequest => requests::prepare_rename,
            Rename => requests::rename,
            SemanticTokensFullRequest => requests::semantic_tokens,
        }
    }

    fn on_notification(&mut self, method: &str, params: Value) -> serde_json::Result<Option<Message>> {
        match method {
            notification::Initialized::METHOD if self.can_watch => return Ok(Some(ask_to_watch())),
            notification::DidOpenTextDocument::METHOD => {
                let file = params_of::<notification::DidOpenTextDocument>(params)?.text_document;
                self.open.open(file.uri, file.text, file.version);
            }
            notification::DidChangeTextDocument::METHOD => {
                let change = params_of::<notification::DidChangeTextDocument>(params)?;
                self.open.change(change.text_document.uri, change.content_changes, change.text_document.version);
            }
            notification::DidCloseTextDocument::METHOD => {
                let uri = params_of::<notification::DidCloseTextDocument>(params)?.text_document.uri;
                self.open.close(&uri);
                return Ok(Some(publish(uri, Vec::new(), None)));
            }
            notification::DidSaveTextDocument::METHOD | notification::DidChangeWatchedFiles::METHOD => {
                self.open.files_changed()
            }
            _ => {}
        }
        Ok(None)
    }

    fn initialize(&mut self, Client { capabilities: able, workspace_folders }: Client) -> InitializeResult {
        let formats = able["textDocument"]["hover"]["contentFormat"].as_array();
        self.takes_markdown = formats.is_some_and(|formats| formats.iter().any(|format| format == "markdown"));
        self.can_watch = able["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        let folders = workspace_folders.into_iter().flatten();
        self.open.folders = folders.filter_map(|folder| folder.uri.to_file_path().ok()).collect();
        self.stage = Stage::Running;
        let info = ServerInfo { name: "vfsheet".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
        InitializeResult { capabilities: capabilities(), server_info: Some(info) }
    }
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(lsp_types::TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let full = Some(SemanticTokensFullOptions::Bool(true));
    let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions::default()),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        rename_provider: Some(OneOf::Right(rename)),
        semantic_tokens_provider: Some(
            SemanticTokensOptions { legend: translate::token_legend(), full, ..Default::default() }.into(),
        ),
        ..Default::default()
    }
}

fn ask_to_watch() -> Message {
    let method = notification::DidChangeWatchedFiles::METHOD;
    let watchers = [json!({ "globPattern": format!("**/*.{{{},csv,tsv,md,txt}}", ENDINGS.join(",")) })];
    let params =
        json!({ "registrations": [{ "id": method, "method": method, "registerOptions": { "watchers": watchers } }] });
    Request::new("watch".to_owned().into(), request::RegisterCapability::METHOD.to_owned(), params).into()
}

fn call<R: request::Request>(params: Value, answer: impl FnOnce(R::Params) -> Result<R::Result, String>) -> Reply {
    let bad = |error| (ErrorCode::InvalidParams, format!("Bad parameters for {}: {error}.", R::METHOD));
    let result = answer(serde_json::from_value(params).map_err(bad)?).map_err(|why| (ErrorCode::RequestFailed, why))?;
    Ok(json!(result))
}

fn params_of<N: notification::Notification>(params: Value) -> serde_json::Result<N::Params> {
    serde_json::from_value(params)
}

fn notify<N: notification::Notification>(params: N::Params) -> Message {
    Notification::new(N::METHOD.to_owned(), params).into()
}

fn publish(uri: Url, diagnostics: Vec<lsp_types::Diagnostic>, version: Option<i32>) -> Message {
    notify::<notification::PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version })
}
