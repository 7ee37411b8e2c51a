import pandas as pd

from wordregions.experiment.report.render import Table, to_html, to_latex, to_markdown

TEXT = r"</script> 50% & a_b | \x $1"
TABLE = Table("Title", pd.DataFrame({"Name": [TEXT], "ρ": ["1 [0, 2]"]}), pd.DataFrame(), [TEXT], 1)


def test_text_stays_text_in_every_format():
    assert to_html(TABLE).count(r"&lt;/script&gt; 50% &amp; a_b | \x $1") == 2
    assert to_markdown(TABLE).count(r"\</script> 50% \& a\_b \| \\x \$1") == 2
    latex = r"\textless{}/script\textgreater{} 50\% \& a\_b \textbar{} \textbackslash{}x \$1"
    assert to_latex(TABLE).count(latex) == 2
    assert to_latex(TABLE).isascii()
