/// What a search through many possibilities has turned up.
pub struct Findings<T> {
    pub items: Vec<T>,
    /// Whether the budget was enough for every possibility, so that there are no others.
    pub is_complete: bool,
}
