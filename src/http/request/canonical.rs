//! One spelling for each request, so that a retry is known whatever its spacing and order.

use super::{RawRequest, format};
use crate::parse::text::{clean, is_named};

impl RawRequest<'_> {
    /// The format of the answer is no part of the request, and nor is a multipart boundary.
    pub fn canonical(self) -> Vec<u8> {
        let mut pairs: Vec<_> = form_urlencoded::parse(self.query.as_bytes()).collect();
        let form = self.multipart().ok().flatten();
        let (text, _) = self.text().ok().filter(|_| form.is_none()).unwrap_or_default();
        pairs.extend(form.into_iter().flatten());
        pairs.retain(|(name, _)| !is_named(name, format::FIELD));
        pairs.sort_by(|(a, _), (b, _)| a.cmp(b));
        let text = if text.trim().is_empty() { "{}" } else { text.trim() };
        let mut body = serde_json::from_str(text).unwrap_or_else(|_| {
            let text = clean(text);
            serde_json::from_str(&text).unwrap_or_else(|_| serde_json::Value::from(text))
        });
        body.sort_all_objects();
        serde_json::to_vec(&(body, pairs)).unwrap_or_default()
    }
}
