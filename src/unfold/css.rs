//! Whether an inline style hides its element.

pub fn style_hides(style: &str) -> bool {
    let uncommented = style
        .split("/*")
        .enumerate()
        .map(|(index, part)| match index {
            0 => part,
            _ => part.split_once("*/").map_or("", |(_, after)| after),
        });
    let style: String = uncommented.flat_map(str::split_whitespace).collect();
    let declarations = || {
        let all = style
            .split(';')
            .filter_map(|declaration| declaration.split_once(':'));
        all.map(|(property, value)| (property, value.trim_end_matches("!important")))
    };
    let is_white =
        |colour: &str| matches!(colour, "white" | "#fff" | "#ffffff" | "rgb(255,255,255)");
    let is_backed = declarations().any(|(property, value)| {
        matches!(property, "background" | "background-color")
            && !is_white(value)
            && !matches!(value, "none" | "transparent")
    });
    declarations().any(|(property, value)| {
        hides(property, value) || (property == "color" && is_white(value) && !is_backed)
    })
}

/// Whether a CSS declaration keeps text from being seen.
pub fn hides(property: &str, value: &str) -> bool {
    let digits = value.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let at_most = |most: f32| digits.parse::<f32>().is_ok_and(|number| number <= most);
    match property {
        "display" => value == "none",
        "visibility" => matches!(value, "hidden" | "collapse"),
        "color" => value == "transparent" || (value.starts_with("rgba(") && value.ends_with(",0)")),
        "opacity" | "fill-opacity" => at_most(0.02),
        "font-size" => at_most(if value.ends_with("px") || value.ends_with("pt") {
            1.0
        } else {
            0.05
        }),
        "max-height" | "max-width" => at_most(0.0),
        "transform" => value == "scale(0)",
        "left" | "right" | "top" | "text-indent" | "margin-left" | "margin-top" => at_most(-999.0),
        _ => false,
    }
}
