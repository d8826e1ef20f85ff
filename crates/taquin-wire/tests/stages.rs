//! The JSON of stages that only Python, JavaScript and the page ask for. The command's tests have the rest.

use serde_json::{Value, json};
use taquin::Dialect;
use taquin_wire::{Refusal, Request, Session};

fn call(name: &str, request: Value) -> Result<Value, Refusal> {
    let reply = Session::new(Request::from_json(&request.to_string(), Dialect::JavaScript)?)?.call(name)?;
    Ok(serde_json::from_str(&reply).unwrap())
}

#[test]
fn a_list_of_stages_says_how_far_the_board_has_come() {
    let list = call("stages", json!({"board": "1 3 6/4 2 0/7 5 8", "stages": "tiles"})).unwrap();
    assert_eq!((&list["done"], &list["placed"]), (&json!(1), &json!([[0, 0]])));
    let present = json!({
        "name": "tiles 2 and 3",
        "goal": "1 2 3/? ? ?/? ? ?",
        "tiles": [2, 3],
        "homes": [[0, 1], [0, 2]],
        "advice": "Put tile 2 where 3 belongs, and 3 just below it. Then slide 2 left, and 3 up.",
    });
    assert_eq!(list["stages"][1], present);
}

#[test]
fn a_method_may_be_a_list_of_goals() {
    let method = json!(["1 ? ?/4 ? ?", [[1, 2, "?"], [4, 5, "?"]]]);
    let list = call("stages", json!({"board": "1 2 3/4 0 5", "stages": method})).unwrap();
    assert_eq!((&list["done"], &list["stages"][2]["name"]), (&json!(1), &json!("the rest")));
    let refusal = call("solve", json!({"board": "1 2 3/4 0 5", "stages": "rows", "all": true})).unwrap_err();
    assert!(refusal.to_string().contains("stages"));
}
