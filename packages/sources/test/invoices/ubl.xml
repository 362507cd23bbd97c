<?xml version="1.0" encoding="UTF-8"?>
<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2" xmlns:cac="urn:oasis:names:specification:ubl:schema:xsd:CommonAggregateComponents-2" xmlns:cbc="urn:oasis:names:specification:ubl:schema:xsd:CommonBasicComponents-2">
  <cbc:ID>U-9</cbc:ID>
  <cbc:DueDate>2027-02-01</cbc:DueDate>
  <cbc:InvoiceTypeCode>380</cbc:InvoiceTypeCode>
  <cac:AccountingSupplierParty><cac:Party><cac:PartyName><cbc:Name>Lamp &amp; Co</cbc:Name></cac:PartyName></cac:Party></cac:AccountingSupplierParty>
  <cac:PaymentMeans><cac:PayeeFinancialAccount><cbc:ID>0x70997970C51812dc3A010C7d01b50e0d17dc79C8</cbc:ID></cac:PayeeFinancialAccount></cac:PaymentMeans>
  <cac:LegalMonetaryTotal>
    <cbc:TaxInclusiveAmount currencyID="ETH">1.5</cbc:TaxInclusiveAmount>
    <cbc:PrepaidAmount currencyID="ETH">0.25</cbc:PrepaidAmount>
    <cbc:PayableAmount currencyID="ETH">1.250</cbc:PayableAmount>
  </cac:LegalMonetaryTotal>
</Invoice>
