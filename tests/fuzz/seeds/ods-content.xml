<d><body><spreadsheet><table name="Army"><table-header-rows><table-row><table-cell><p>Unit</p></table-cell><covered-table-cell/>
<table-cell><p>Qty</p></table-cell><table-cell><p>Acc</p></table-cell></table-row></table-header-rows>
<table-row number-rows-repeated="3"><table-cell><p>Orc<s/><span>Line</span></p></table-cell><table-cell/>
<table-cell formula="of:=1+1" office:value-type="float" office:value="2"><p>2</p></table-cell>
<table-cell office:value-type="percentage" office:value="0.05"/><table-cell number-columns-repeated="999"/></table-row>
</table></spreadsheet></body></d>
