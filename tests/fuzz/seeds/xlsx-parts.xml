<w><si><t>Unit</t></si><si><r><t>Orc </t></r><r><t>Line_x000D_</t></r></si>
<numFmts><numFmt numFmtId="164" formatCode="[Red]0.0%;\-0&quot; in&quot;"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs>
<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>Qty</t></is></c><c t="str"><v>Acc</v></c><c t="str"><v>Notes</v></c></row>
<row><c t="s"><v>1</v></c><c r="B2"><f>4*2</f><v>8</v></c><c s="1"><v>0.05</v></c><c s="2"><v>45000</v></c></row>
<row r="9"><c r="D9" t="e"><v>#N/A</v></c></row></sheetData></w>
