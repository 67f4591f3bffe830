//! Short forms of what every layer writes often.

/// An [`Error`](crate::model::Error) whose message is written as for `format!`. It is an input error, unless the
/// name of another [`ErrorKind`](crate::model::ErrorKind) comes first.
#[macro_export]
macro_rules! fault {
    ($kind:ident, $($message:tt)+) => {
        $crate::model::Error::new($crate::model::ErrorKind::$kind, format_args!($($message)+))
    };
    ($($message:tt)+) => {
        $crate::fault!(Input, $($message)+)
    };
}

/// Returns that error.
#[macro_export]
macro_rules! bail {
    ($($fault:tt)+) => {
        return Err($crate::fault!($($fault)+))
    };
}

/// An array of [`ValueRef`](crate::model::ValueRef), such as a row or a statement's arguments.
#[macro_export]
macro_rules! values {
    ($($value:expr),* $(,)?) => {
        [$($crate::model::ValueRef::from($value)),*]
    };
}
