//! Between whoever draws a projector's picture and the vision thread, which must know of all that is drawn.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use super::Wake;
use super::feed::Feed;
use crate::geometry::TableSize;
use crate::vision::{LightMap, Pattern, ProjectorFit, ProjectorNews, ProjectorWatch};

/// With no live camera nobody takes the orders, and only the last lights can matter when one comes.
const MOST_LIGHTS_WAITING: usize = 4;

#[derive(Clone, Default)]
pub struct ProjectorLink(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    /// A watch to take the present one's place, or `Some(None)` to end it.
    watch: Option<Option<Box<ProjectorWatch>>>,
    lights: Vec<Option<Arc<LightMap>>>,
    pattern: Option<Pattern>,
    news: Vec<ProjectorNews>,
}

impl ProjectorLink {
    /// Has every live frame of `feed` cleaned of our light. `wake` is called when the pattern changes or there is news.
    pub fn attach(&self, feed: &mut Feed, wake: Wake) {
        let (link, mut watch) = (self.clone(), None::<Box<ProjectorWatch>>);
        feed.filter(move |picture, view, time_secs| {
            let mut mail = link.mail();
            if let Some(next) = mail.watch.take() {
                watch = next;
            }
            let lights = std::mem::take(&mut mail.lights);
            drop(mail);
            let Some(watch) = &mut watch else { return };
            lights.into_iter().for_each(|light| watch.show(light));
            let news = watch.take_frame(picture, view, time_secs);
            let mut mail = link.mail();
            if mail.watch.is_none() && (news.is_some() || mail.pattern != watch.pattern()) {
                mail.pattern = watch.pattern();
                mail.news.extend(news);
                drop(mail);
                wake();
            }
        });
    }

    /// Watches a projector that is aligned as `fit` says, or with `None` aligns it first.
    pub fn start(&self, size: TableSize, fit: Option<&ProjectorFit>) {
        let mut watch = ProjectorWatch::new(size, fit);
        if fit.is_none() {
            watch.align();
        }
        *self.mail() = Mail { pattern: watch.pattern(), watch: Some(Some(Box::new(watch))), ..Mail::default() };
    }

    pub fn stop(&self) {
        *self.mail() = Mail { watch: Some(None), ..Mail::default() };
    }

    /// Call it before the projector shows `light`.
    pub fn show(&self, light: Option<Arc<LightMap>>) {
        let lights = &mut self.mail().lights;
        lights.push(light);
        lights.drain(..lights.len().saturating_sub(MOST_LIGHTS_WAITING));
    }

    /// What the projector must show in place of the game.
    pub fn pattern(&self) -> Option<Pattern> {
        self.mail().pattern
    }

    pub fn take_news(&self) -> Vec<ProjectorNews> {
        std::mem::take(&mut self.mail().news)
    }

    fn mail(&self) -> MutexGuard<'_, Mail> {
        self.0.lock()
    }
}
