//! Reports for CI systems.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::outcome::{CaseReport, Report, Status};

type Xml = Writer<Vec<u8>>;

pub(super) fn render(report: &Report) -> io::Result<Vec<u8>> {
    let totals = [
        ("name", "throng-conformance".into()),
        ("tests", report.cases.len().to_string()),
        ("failures", report.count(Status::Failed).to_string()),
        ("errors", report.count(Status::Unsupported).to_string()),
        ("time", format!("{:.3}", report.seconds())),
    ];
    let totals = totals.each_ref().map(|(name, value)| (*name, value.as_str()));
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals).write_inner_content(|xml| {
            xml.create_element("properties").write_inner_content(|xml| write_properties(xml, report))?;
            report.cases.iter().try_for_each(|case| write_case(xml, case))
        });
        suite.map(drop)
    })?;
    Ok(xml.into_inner())
}

fn write_properties(xml: &mut Xml, report: &Report) -> io::Result<()> {
    for (name, value) in report.properties() {
        xml.create_element("property").with_attributes([("name", name), ("value", &value)]).write_empty()?;
    }
    Ok(())
}

fn write_case(xml: &mut Xml, case: &CaseReport) -> io::Result<()> {
    let (group, time) =
        (case.name.split('/').next().unwrap_or_default(), format!("{:.3}", case.duration.as_secs_f64()));
    let element =
        xml.create_element("testcase").with_attributes([("classname", group), ("name", &case.name), ("time", &time)]);
    let tag = match case.status {
        Status::Passed => return element.write_empty().map(drop),
        Status::Failed => "failure",
        // CI systems count a skipped case as a pass.
        Status::Unsupported => "error",
    };
    let attributes = [("type", case.status.word()), ("message", case.message.lines().next().unwrap_or_default())];
    let text = format!("{}\nreproduce: {}", case.message, case.reproduce);
    let detail = |xml: &mut Xml| {
        xml.create_element(tag).with_attributes(attributes).write_text_content(BytesText::new(&text)).map(drop)
    };
    element.write_inner_content(detail).map(drop)
}
