//! What is taken out, and what must stay. Every key here is made up.

use proptest::prelude::*;

use super::credentials;

/// In each text, `«…»` marks what must become `REDACTED`.
#[track_caller]
fn assert_redacts(texts: &[&str]) {
    for marked in texts {
        let pieces = marked.split(['«', '»']).enumerate();
        let expected: String = pieces.map(|(n, piece)| if n % 2 == 0 { piece } else { "REDACTED" }).collect();
        assert_eq!(credentials(&marked.replace(['«', '»'], "")), expected);
    }
}

#[test]
fn the_values_of_options_and_variables_go() {
    assert_redacts(&[
        "env API_KEY=«a» PGPASSWORD=«b» DB_PASS=«c» TOKEN_2=«d» scan --token  «e» --api-key=«f» . --max-tokens 9",
        "scan --env=OPENAI_API_KEY=«a» -Dsonar.login=«b» -Dsonar.projectKey=app --password '«one two»' .",
        "env 'X_SECRET=«one two»' scan '--password=«a;b (c)»' --env=\"KEY=«a b»\" KEY=«a\\ b» -e'KEY=«a b»'",
        "sh -c 'X_SECRET=«a» scan --token «b»; KEY=\"«c d»\" scan' --password «-x1» --token \\\n «e»",
        "curl -u ci:«a» --user='ci:«b c»' -u «d»: -k «Zm9vYmFyMTIzNDU2Nzg5MGFiY2Rl» && docker login -p «e»",
    ]);
}

#[test]
fn the_values_of_headers_and_fields_go() {
    assert_redacts(&[
        "curl -H 'Authorization: Bearer «a»' -H 'Cookie: «a=b; c=d»' '--header=PRIVATE-TOKEN: «c»' -H apikey:«d» .",
        "It's sent with Authorization: Basic «YTpi», and with X-Api-Key: «abc» too.",
        r#"scan --config '{"apiKey":"«a b»","n":1,"db":{"password": «1234»},"args":["--token","«c»"]}'"#,
        r#"scan "{\"token\": \"«a\\\"b»\"}" '{token: «abc», n: 1}'"#,
        r#"Found password = "«a b»", env["API_KEY"] = '«c»', 'secret' => '«d»' and the key: «hunter2»."#,
        "KEY = b'«abc»' and if password=='«abc»' or token === \"«abc»\"",
        "user: ci\npassword: «letters»\nport: 1",
    ]);
}

#[test]
fn passwords_and_tokens_in_urls_go() {
    assert_redacts(&[
        "--url https://ci:«a»@example.org/ redis://:«b@c»@host:1/0 https://ci:«d/e»@example.org/",
        "'postgres://ci:«a b»@host/db' https://«0a1b2c3d4e5f»@example.org/1",
        "See https://example.org/?a=1&access_token=«b»&sig=«c»&d=2.",
    ]);
}

#[test]
fn strings_shaped_like_keys_go() {
    for prefix in ["sk-proj-", "sk-ant-api03-", "sk_live_", "ghp_", "github_pat_", "AKIA", "AIza", "xoxb-1-", "hf_"] {
        assert_redacts(&[&format!("Found «{prefix}EXAMPLE0EXAMPLE0». Rotate it.")]);
    }
    let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} RSA PRIVATE KEY-----"));
    assert_redacts(&[
        r"é«ghp_EXAMPLE0EXAMPLE0»\n«sk-EXAMPLE0EXAMPLE0» ?a%3D«AKIAEXAMPLE0EXAMPLE0»",
        "A JWT («eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln») and Bearer «0a1b2c3d4e5f6a»",
        &format!("Found «{begin}\nbWFkZSB1cA==\n{end}» here"),
        &format!("Found \"«{begin}\\nbWFkZSB1cCBhbmQgY3V0IG9mZg»…"),
        &format!("The file starts with {begin} and is committed."),
    ]);
}

#[test]
fn prose_code_and_other_options_stay() {
    assert_redacts(&[
        "the API key: it is sent to the browser",
        "Missing authorization: any user's token is taken. Authorization: Bearer tokens are logged.",
        "scan --max-tokens 9 --detect-secrets src --token-file t.txt --no-auth src --token --verbose --user 1000:1000",
        "Use the --password option, or pass --token to it. TOKEN_LIMIT=9 bypass=1 author=me",
        r#"password = request.form["pw"]; Client(api_key=os.environ["KEY"], token=None); key=process.env.KEY"#,
        r#"sh -c 'scan --token "$TOKEN" --key ${KEY} -H "Authorization: Bearer $TOKEN"' "token=" + token"#,
        "find(password=password, token=new_token) saves secret=user.secret and {'password': passw}",
        r#"The query "… AND password='" + input + "'" is open to password=' OR '1'='1"#,
        "--commit 3f2a9c1d4e5b6a7f8091a2b3c4d5e6f708192a3b sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822c",
        "https://example.org:8080/@types/node ssh://git@example.org/a auth::login lib/token.py:12 CWE-798: Secret",
        "task-0a1b2c3d4e5f6a hf_hub_download npm_config_registry sk-learn-compatible -----BEGIN CERTIFICATE-----",
    ]);
}

proptest! {
    #[test]
    fn no_part_of_a_value_outlives_any_nesting(
        value in r#"QQ[Z '"\\$`;=:@#&(é]{0,6}QQ"#,
        form in 0..5_usize,
        shells in 0..4,
    ) {
        let arguments = [
            ["--password".into(), value.clone()],
            ["-e".into(), format!("API_KEY={value}")],
            ["-v".into(), format!("--env=API_KEY={value}")],
            ["-H".into(), format!("Authorization: Bearer {value}")],
            ["--config".into(), serde_json::json!({"n": 1, "token": value}).to_string()],
        ];
        let [option, argument] = &arguments[form];
        let mut command = shlex::try_join(["scan", option, argument, "last"]).unwrap();
        for _ in 0..shells {
            command = shlex::try_join(["sh", "-c", &command]).unwrap();
        }
        let redacted = credentials(&command);
        prop_assert!(!redacted.contains(['Q', 'Z']) && redacted.contains("last"), "{command}\n{redacted}");
    }

    #[test]
    fn any_text_reads_and_a_second_pass_changes_nothing(
        text in r#"(--token|key|-u|-c|Bearer |://|sk-|a1b2c3d4|REDACTED|[ '"\\=:@,{}é\n>-]){0,24}"#,
    ) {
        let redacted = credentials(&text);
        prop_assert_eq!(credentials(&redacted), redacted.as_ref());
    }
}
