// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC6551Executable} from "erc6551/interfaces/IERC6551Executable.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {ETH, Verdict} from "../../src/interfaces/Types.sol";
import {IMandates} from "../../src/periphery/interfaces/IMandates.sol";
import {IRuns, Line} from "../../src/periphery/interfaces/IRuns.sol";
import {AGENT} from "./Deployed.sol";
import {Funded, FUNDS, PAYEE, PER_DECISION, PER_PERIOD, PERIOD} from "./Funded.sol";
import {VM} from "./Vm.sol";

uint256 constant FUNDER_KEY = 0xf0d;
address constant OTHER_PAYEE = address(0x9a7ef);
bytes32 constant FIRST = bytes32(uint256(1));

/// @title An agent that may make runs to two payees, from its account and under a plain key's mandate
abstract contract Paying is Funded {
    address internal immutable funder = VM.addr(FUNDER_KEY);

    IRuns internal runs;
    IMandates internal mandates;

    uint256 private _runCount;

    function setUp() public virtual override {
        super.setUp();
        address next = VM.computeCreateAddress(address(this), VM.getNonce(address(this)) + 1);
        runs = IRuns(_deploy("Runs", abi.encode(registry, decisions, next)));
        mandates = IMandates(_deploy("Mandates", abi.encode(registry, runs)));
        registry.deployAccount(AGENT);
        _setPolicy(_runPolicy(address(token)));

        token.mint(funder, FUNDS);
        VM.prank(funder);
        token.approve(address(mandates), FUNDS);
        _grant(_mandate());
    }

    function _grant(IMandates.Mandate memory mandate) internal {
        VM.prank(funder);
        mandates.grant(AGENT, address(token), mandate);
    }

    /// @notice An approval of a run from the account, under a key of its own, and bounded to its totals.
    function _run(bytes4 selector, address asset, Line[] memory lines) internal returns (Verdict memory verdict) {
        Line[] memory none;
        uint256 total = _total(lines);
        bytes memory args = asset == ETH ? abi.encode(AGENT, ETH, none, lines) : abi.encode(AGENT, asset, lines, none);
        verdict = _fresh(address(runs), bytes.concat(selector, args));
        if (asset == ETH) verdict.action.value = total;
        else (verdict.action.allowanceToken, verdict.action.allowance) = (asset, total);
        verdict.bounds = _losing(asset, total, total);
    }

    function _run(Line[] memory lines) internal returns (Verdict memory) {
        return _run(IRuns.pay.selector, address(token), lines);
    }

    function _draw(Line[] memory lines) internal returns (Verdict memory) {
        return _fresh(address(mandates), abi.encodeCall(IMandates.payFrom, (AGENT, funder, address(token), lines)));
    }

    function _fresh(address target, bytes memory data) internal returns (Verdict memory verdict) {
        verdict = _approval(target, data);
        verdict.key = keccak256(abi.encode("run", ++_runCount));
    }

    /// @notice The owner makes the call through the account, with no decision.
    function _asOwner(Verdict memory verdict) internal {
        VM.prank(owner);
        IERC6551Executable(account).execute(verdict.action.target, verdict.action.value, verdict.action.data, 0);
    }

    function _runPolicy(address asset) internal view returns (IPolicies.Policy memory policy) {
        policy = _policy(asset);
        (policy.anyPayee, policy.payees) = (false, _payees());
        policy.calls = new IPolicies.Call[](2);
        policy.calls[0] = IPolicies.Call(address(runs), IRuns.pay.selector);
        policy.calls[1] = IPolicies.Call(address(mandates), IMandates.payFrom.selector);
    }

    function _mandate() internal view returns (IMandates.Mandate memory mandate) {
        (mandate.perDecision, mandate.perPeriod, mandate.period) = (PER_DECISION, PER_PERIOD, PERIOD);
        (mandate.end, mandate.payees) = (uint40(block.timestamp + 365 days), _payees());
        mandate.transfers = registry.standingOf(AGENT).transfers;
    }

    function _payees() internal pure returns (address[] memory payees) {
        payees = new address[](2);
        (payees[0], payees[1]) = (PAYEE, OTHER_PAYEE);
    }

    /// @notice `count` lines with keys from `firstKey` up, to each listed payee in turn.
    function _lines(uint256 firstKey, uint256 count, uint256 each) internal pure returns (Line[] memory lines) {
        lines = new Line[](count);
        for (uint256 i; i < count; ++i) {
            lines[i] = Line(bytes32(firstKey + i), i % 2 == 0 ? PAYEE : OTHER_PAYEE, each);
        }
    }

    function _total(Line[] memory lines) internal pure returns (uint256 total) {
        for (uint256 i; i < lines.length; ++i) {
            total += lines[i].amount;
        }
    }
}
