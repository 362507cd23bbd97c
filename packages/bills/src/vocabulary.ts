// The words of bills, a line to a language: English, German, French, Spanish, Italian, Portuguese, Dutch,
// Russian, Chinese and Japanese, and for the main words Polish, Swedish, Turkish and Korean.
// They are written as `fold` leaves them, and each is a regular expression.

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}]`;

/** Lower case with no accents, and of the same length, so that a place in one is the same place in the other. */
export function fold(text: string): string {
  return text.replace(/[A-Z\u00c0-\u024f\u0400-\u04ff’]/g, (letter) =>
    letter === "’" ? "'" : letter.normalize("NFD").toLowerCase().charAt(0),
  );
}

/** A pattern for any of the terms, as a whole word in scripts that have spaces. The longest is tried first. */
function anyOf(list: TemplateStringsArray): string {
  const terms = fold(list.raw.join(""))
    .split(/\s*[,\n]\s*/)
    .filter(Boolean);
  const { spaced = [], unspaced = [] } = Object.groupBy(
    terms.toSorted((a, b) => b.length - a.length),
    (term) => (new RegExp(`[${UNSPACED}]`, "u").test(term) ? "unspaced" : "spaced"),
  );
  return `(?:${[`(?<!${LETTER})(?:${spaced.join("|")})(?!${LETTER})`, ...unspaced].join("|")})`;
}

/** What is left to pay. */
export const DUE = anyOf`
  net (?:(?:amount|total) )?(?:due|payable|to pay), due, payable, to pay, to be paid, pay, owed, owing, you owe, outstanding, remit
  zu zahlen(?:der?)?, zahlbetrag, zahlungsbetrag, fallig(?:er)?, offener, restbetrag, uberweisungsbetrag, (?:uber)?weisen sie, zahlen sie, zu uberweisen(?:der)?
  (?:net |reste |restant )?a (?:payer|regler), (?:restant )?du, payer, regler
  (?:neto |liquido |cantidad )?(?:a|por) pagar, pendiente, adeudado, pague, a abonar
  (?:netto )?(?:a|da) pagare, dovuto, da versare, da saldare
  devido, em divida, em aberto
  te betalen, te voldoen, openstaand, verschuldigd
  к оплате, к уплате, оплатите
  应付, 應付, 应缴, 應繳, 待付, 需支付, 请支付, 請支付, 应支付, (?:支付|付款)金额
  ご?請求金?額, お?支払い?金?額, お?振込金?額
  (?:razem |kwota |pozostało )?do zapłaty, (?:summa |belopp )?att betala, odenecek(?: tutar)?, (?:청구|결제) ?금액`;

/** Says of a total that tax is in it. */
export const WITH_TAX = anyOf`
  grand, gross, final, (?:incl|including|inc|with|inkl|inklusive|inclusief|con|com)\.? (?:vat|tax|taxes|gst|mwst|ust|btw|iva|impuestos|impostos), (?:vat|tax|iva) (?:included|incluido|inclusa|compresa)
  brutto, ttc, toutes taxes comprises, general, geral, complessivo
  (?:с|включая|с учетом) ндс, 含税, 含稅, 税込み?, 价税, 價稅`;

export const TOTAL = anyOf`
  total, invoice amount
  gesamt(?:betrag|summe|preis|kosten)?, rechnungs(?:betrag|summe), end(?:betrag|summe), brutto(?:betrag|summe), summe
  totale, totaal(?:bedrag)?, factuurbedrag, eindtotaal
  итого, всего, итоговая, общая
  合计, 合計, 总计, 總計, 总金?额, 總金?額, 総額, 総合?計, 共计, 합계(?: ?금액)?`;

export const AMOUNT = anyOf`
  amount, sum, balance, betrag, montant, somme, solde, importe, monto, saldo, importo, valor, montante, bedrag
  сумма, 金额, 金額, 款项, 款`;

/** Words that change nothing in a label, and make none alone: a `Price` may be that of one item. */
export const FILLER = anyOf`
  the, your, this, our, is, of, for, in, on, by, before, now, today, please, kindly, invoice, bill, payment, comes to, currency, remaining, after (?:deposit|discount|credit)s?
  der, den, die, von, betragt, bitte, rechnung, bis, zum, am, noch
  le, la, de, est, en, veuillez, merci, facture, avant
  el, es, por favor, factura, del, il, di, e, della, fattura, documento, o, da, do, fatura, nota, het, factuur, nog
  cost, price, charges, value, precio, coste, prix, prezzo, preco, стоимость, 费用, 費用, 料金, 代金
  по счету, счета, составляет, пожалуйста
  本期, 本次, 发票, 账单, 为, 小写, 扣除(?:预付款|定金|折扣)后, 今回, は, お?支払い?, ご?請求`;

/** What may follow an amount that is meant as it stands. */
export const PREPOSITION = anyOf`
  to, for, by, before, on, upon, within, via, at, only, and, bis, an, auf, innerhalb, zahlbar, a, au, avant, sur, sous, pour
  al, antes, para, entro, sul, ate, voor, naar, binnen, op, до, на, за, 至, 到, 整, です, を, 也, となります`;

/** What makes an amount depend on something, or a part of something larger. */
export const QUALIFIER = anyOf`
  if, unless, or, per, each, every, monthly, plus, minus, less, excl, excluding, ex, before (?:tax|vat), paid, received, refund(?:ed)?, million, thousand, approx, instal+ments?
  wenn, falls, oder, pro, je, zzgl, zuzuglich, abzuglich, exkl, netto, si, ou, par, ht, hors, mas, sin, cada, se, oppure, piu, esclusa, mais, sem, als, indien
  если, или, плюс, 如果, 每, 不含税, 税抜, 税別`;

export const TAX = anyOf`vat, tax, taxes, gst, mwst, ust, umsatzsteuer, mehrwertsteuer, tva, iva, btw, ндс, 税, 稅, 부가세`;

/** Says that an amount is a part of the total above it. */
export const INCLUDED = anyOf`
  incl, includes, including, included, of which, inkl, davon, darin, enthalt(?:en|ene)?, dont, incluido, incluye, di cui, inclusa, inclui, waarvan, inclusief
  в том числе, в т\. ?ч, включая, 其中, 含, 内, うち`;

/** Amounts that do not change what is due today. */
export const ASIDE = anyOf`
  sub-? ?total, late, penalty, interest, net amount, exchange rate, capital, capitale, stammkapital, not paid
  zwischensumme, nettobetrag, mahngebuhr(?:en)?, verzugszinsen, skonto, sous-total, total ht, retard, penalites?, recouvrement
  base imponible, recargo, demora, mora, imponibile, subtotale, multa, atraso, subtotaal, пени, пеня
  小计, 小計, 滞纳金, 遅延`;

/** What was paid or credited before. */
export const PREPAID = anyOf`
  paid, prepaid, deposit, advance, prepayment, payments? received, credit(?:ed)?, retainer
  bezahlt, gezahlt, anzahlung, abschlag(?:szahlung)?, guthaben, acompte, deja (?:paye|regle), verse, anticipo, pagado, a cuenta
  acconto, pagato, versato, adiantamento, pago, sinal, aanbetaling, betaald, voorschot
  аванс, предоплата, оплачено, 已付, 已支付, 预付, 定金, 订金, 入金, 前受金, 前払, 支払済
  zapłacono, zaliczka, betalt, forskott, odenen, avans, 선금, 기납부`;

export const DISCOUNT = anyOf`
  discount, less, coupon, rebate, withholding, rabatt, nachlass, abzuglich, remise, reduction, descuento, retencion, irpf, sconto, ritenuta, desconto, korting
  скидка, 折扣, 优惠, 値引, 割引, 源泉`;

export const TAX_TO_ADD = anyOf`
  (?:excludes?|excluding|exclusive of|plus|not includ(?:e|ing)) (?:vat|tax|taxes|gst), (?:vat|tax) (?:is )?not included
  (?:zzgl|zuzuglich)\.? (?:gesetzl\S* )?(?:mwst|ust), hors taxes?, iva (?:no incluido|esclusa|nao incluido), mas iva, exclusief btw, ндс не включен, 不含税, 税別, 税抜`;

export const INSTALMENTS = anyOf`
  instal+ments?, up ?front, % (?:is |are )?(?:due|payable|deposit|now|in advance|on (?:signing|order|delivery)), half (?:is |of it is )?(?:due|now|payable|on), the (?:rest|remainder) (?:is |on|upon|after)
  raten(?:zahlung)?, mensualites, cuotas, plazos, rate mensili, parcelas, termijnen, рассрочка, 分期, 分割`;

/** Says that the figures are not the amounts. */
export const SCALE = anyOf`
  in (?:thousands|millions|cents), in (?:tausend|tsd|mio), en (?:milliers|miles), in migliaia, em milhares, (?:в )?тыс, 单位[: ]*[万千], 単位[: ]*[万千]`;

export const CURRENCY = anyOf`currency, token, asset, wahrung, devise, monnaie, moneda, divisa, valuta, moeda, валюта, 币种, 货币, 幣別, 通貨`;

export const INVOICE = anyOf`
  invoice, bill, rechnung, rechnungs(?=-?n), facture, factura, fattura, fatura, nota fiscal, factuur, счет(?: на оплату|-фактура)?, счета, инвоис
  发票, 發票, 账单, 帳單, 請求書?
  faktura, 청구서`;

export const CREDIT_NOTE = anyOf`
  credit[ -]?(?:note|memo|memorandum|invoice), refund (?:notice|note|due|advice), in your favou?r, we owe you
  gutschrift, stornorechnung, rechnungskorrektur, korrekturrechnung, facture d'avoir, note de credit, (?<=^|: )avoir
  nota de (?:credito|abono), factura (?:rectificativa|de abono), nota (?:di )?credito, nota di accredito, credit(?:nota|factuur)
  кредит-?нота, кредитная нота, кредитовое авизо, корректировочныи счет
  红字, 紅字, 贷项, 貸項, 贷记, 折讓, 退款单, 退款通知, 返還請求書, 赤伝, クレジットノート, 返金通知, 返金明細
  faktura korygujaca, nota kredytowa, kreditfaktura, iade faturası, 환불, 수정 ?세금계산서`;

export const REMINDER = anyOf`
  reminder(?! fee), (?:second|final|overdue|past due) notice, (?:is|are|now|days) (?:overdue|past due), (?:still|remains) (?:unpaid|outstanding), (?<=^|: )(?:overdue|past due)(?= ?$|:| invoice ?[#\d]| invoice$)
  (?<!ohne |pro |je )mahnung, zahlungserinnerung, erinnerung, relance, rappel, mise en demeure, recordatorio, aviso de (?:impago|cobranca), sollecito, promemoria
  lembrete, (?:betalings)?herinnering, aanmaning, напоминание, напоминаем
  催款, 催缴, 催繳, 付款提醒, 逾期通知, 督促, 催促, リマインダー, 再請求
  przypomnienie, wezwanie do zapłaty, (?:betalnings)?paminnelse, hatırlatma(?:sı)?, 독촉, 미납`;

/** Titles of what comes before or beside an invoice, which an invoice may also cite. */
export const OFFER = anyOf`
  quote, quotation, estimate, offer, purchase order, order confirmation, (?:account )?statement(?: of account)?, delivery note
  angebot, kostenvoranschlag, auftragsbestatigung, lieferschein, kontoauszug, devis, bon de commande, presupuesto, cotizacion, albaran
  preventivo, offerta, orcamento, cotacao, offerte, коммерческое предложение, смета, акт сверки
  报价单?, 報價單?, 对账单, [御お]?見積書?, 注文書, 発注書, 納品書
  oferta, offert, teklif, 견적서`;

/** Titles of what is never paid. */
export const RECORD = anyOf`
  (?:payment )?receipt, payment confirmation, remittance advice, pro[ -]?forma(?:-?rechnung)?, draft, void
  quittung, zahlungsbestatigung, entwurf, recu, quittance, brouillon, recibo, borrador, ricevuta, bozza, comprovante, kwitantie, betalingsbewijs
  квитанция, чек, 收据, 收據, 形式发票, 領収[書証]
  paragon, kvitto, makbuz, 영수증`;

/** A stamp, when it stands alone or as a status. */
export const STAMP = anyOf`
  paid, settled, cancell?ed, void, bezahlt, storniert, payee?(?!:), acquittee?, annulee?, pagad[oa], anulad[oa], pagat[oa], annullata, pag[oa], betaald, voldaan
  оплачено?, аннулирован, 已付款?, 已支付, 作废, 支払い?済み?, 入金済み?
  zapłacon[oa], anulowana, betald, makulerad, odendi, iptal, (?:결제|납부) ?완료`;

export const DO_NOT_PAY = anyOf`
  (?:do not|don't|not to|no need to) pay, not be paid, no payment (?:is )?(?:due|required|needed|necessary), nothing (?:is )?(?:due|owed|to pay), not (?:an invoice|a bill), paid in full, already (?:been )?paid, paid (?:on(?! time| or before)|by card|with thanks)
  (?:has been|was|is) (?:paid|cancell?ed|voided|withdrawn|settled|charged), thanks?(?: you)? for your payment, received your payment, direct debit, charged (?:automatically|to your), automatically (?:charged|debited), hold (?:off|payment), disregard, disputed
  nicht (?:be)?zahlen, nicht uberweisen, bereits (?:bezahlt|beglichen), dankend erhalten, wurde (?:bezahlt|storniert|beglichen), abgebucht, per lastschrift, (?:bezahlt|beglichen) am
  (?:est|ete) annulee, (?:ha sido|fue|esta|foi) (?:anulada|cancelada), (?:e|stata) annullata, is geannuleerd, ist storniert, счет (?:аннулирован|отменен), 已作废, 已取消, 取り?消しました
  ne (?:pas (?:payer|regler)|payez pas), deja (?:ete )?(?:payee|reglee), acquittee, par prelevement, (?:reglee?|payee?) le, pagad[oa] el, pagat[oa] il, paga em, betaald op, no (?:pagar|pague), ya (?:esta |fue |ha sido )?pagada, non pagare, gia (?:stata )?(?:pagata|saldata)
  nao (?:pagar|pague), ja (?:foi )?paga, niet betalen, (?:is|al) (?:reeds |al )?(?:betaald|voldaan), automatische incasso
  не оплачива(?:ите|ть), уже оплачен, счет оплачен
  请勿(?:支付|付款), 請勿(?:支付|付款), 无需(?:支付|付款), 不要(?:支付|付款), 已付清, 已结清, 支払い?は?不要, 支払わないで, 領収(?:いた)?しました
  nie płacic, nie opłacac, (?:została|jest) (?:opłacona|zapłacona|anulowana), betala (?:inte|ej), redan betald, autogiro, odemeyin(?:iz)?, odenmistir, (?:결제|납부)(?:되었|하지 마)
  ignore (?:this|that|the|my|our) (?:invoice|bill), (?:sent|issued) (?:in error|by mistake), gegenstandslos, irrtumlich, par erreur, por error, per errore, por engano, per ongeluk, ошибочно`;

/** Labels that only a day can follow. */
export const DUE_DATE = anyOf`
  due (?:date|on|by), date due, pay(?:able|ment)? (?:by|before|until)(?! (?:bank|wire|transfer|card|crypto|usdc|eth)), pay(?:ment)? date, deadline, no later than
  fallig(?:keit(?:sdatum)?| am| bis), zahlbar bis(?: zum)?, zahlungs(?:ziel|frist), bis zum, spatestens
  echeance, date limite(?: de paiement)?, avant le, au plus tard, vencimiento, fecha limite, vence, antes del, hasta el, scadenza, entro il
  vencimento, data limite, vervaldatum, vervaldag, betalen voor, uiterlijk, uiterste betaaldatum
  срок оплаты, оплатить до, не позднее, 到期日期?, 付款期限, 截止日期?, 请于, 支払い?期[限日], 振込期[限日]
  termin płatnosci, forfallodatum, forfallodag, son odeme tarihi, (?:납부|지급|결제) ?기한`;

/** Labels that a day or an amount may follow. */
export const MAYBE_DUE_DATE = anyOf`due, by, before, payable, fallig, zahlbar, ate`;

export const ISSUE_DATE = anyOf`
  dated?, issued(?: on)?, sent, (?:rechnungs|ausstellungs|beleg|factuur)?datum, vom, emise le, fecha, data, emissao, дата, от, 开票日期, 日期, 発行日, 請求日`;

export const AT_ONCE = anyOf`
  (?:up)?on receipt, immediate(?:ly)?, now, today, sofort, (?:bei|nach) erhalt, a reception, immediate?(?:ment)?, comptant, al contado, inmediat[oa], a la recepcion
  immediat[oa], a vista, imediato, per direct, bij ontvangst, немедленно, при получении, 即付, 即时, 即日`;

/** Says that a line is about when to pay. */
export const TERMS = anyOf`
  terms?, payments?, zahlbar, zahlung(?:sbedingung(?:en)?)?, paiement, reglement, conditions, pago, pagadero, plazo, pagamento, prazo, betaling(?:stermijn)?, betaaltermijn, betalen, оплата, оплатить, 付款, 支付, 支払`;

export const DAYS = anyOf`days?, tagen?, jours, dias, giorni, gg, dagen, днеи, дня, 天, 日以?内, 日後`;

/** Makes a term other than so many days after the bill's date. */
export const OTHER_TERM = anyOf`
  eom, end of, month, months, weeks?, business, working, delivery, completion, acceptance, werktagen?, monats?(?:ende)?, wochen?, lieferung, mois, semaines, ouvres, livraison
  mes, semanas, habiles, entrega, mese, fm, settimane, lavorativi, uteis, werkdagen, maand, weken, рабочих, банковских, месяца, 工作日, 営業日, 月末, 翌月`;

export const ISSUER = anyOf`
  issuer, issued by, seller, supplier, vendor, rechnungssteller, lieferant, fournisseur, emetteur, proveedor, emisor, fornitore, fornecedor, emitente, leverancier
  поставщик, исполнитель, 销售方, 开票方, 供应商, 発行者, 請求元`;

export const SENDER = anyOf`from, von, de, da, van, от, 发件人, 差出人`;

/** Tests folded text for a pattern. */
export function matcher(pattern: string): (folded: string) => boolean {
  const expression = new RegExp(pattern, "mu");
  return (folded) => expression.test(folded);
}
