// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {ETH, Verdict} from "../../src/interfaces/Types.sol";
import {STRANGER} from "../support/Deployed.sol";
import {Funded, PAYEE, PER_DECISION} from "../support/Funded.sol";
import {VM} from "../support/Vm.sol";

contract PreviewTest is Funded {
    address private constant PERMIT2 = 0x000000000022D473030F116dDEE9F6B43aC78BA3;

    function testTheLimitForOneDecisionIsInclusive(bool isEth, uint128 excess) public view {
        _assertHold(_payment(_asset(isEth), PER_DECISION), IPolicies.Hold.None);
        _assertHold(_payment(_asset(isEth), uint256(PER_DECISION) + excess + 1), IPolicies.Hold.OverDecisionLimit);
    }

    function testAnAssetWithNoBudgetWaits() public view {
        _assertHold(_payment(STRANGER, 1), IPolicies.Hold.NoBudget);
    }

    function testPaysOnlyListedPayees(bool isEth, address listed) public {
        VM.assume(listed != PAYEE);
        IPolicies.Policy memory policy = _policy(address(token));
        (policy.anyPayee, policy.payees) = (false, new address[](1));
        policy.payees[0] = listed;
        _setPolicy(policy);
        _assertHold(_payment(_asset(isEth), 1), IPolicies.Hold.PayeeNotListed);
        policy.payees[0] = PAYEE;
        _setPolicy(policy);
        _assertHold(_payment(_asset(isEth), 1), IPolicies.Hold.None);
    }

    function testACallNeedsBothItsTargetAndItsSelectorListed(bytes calldata args) public {
        _list(STRANGER, "ping");
        _assertHold(_approval(STRANGER, bytes.concat("ping", args)), IPolicies.Hold.None);
        _assertHold(_approval(STRANGER, bytes.concat("pong", args)), IPolicies.Hold.NotListed);
        _assertHold(_approval(PAYEE, bytes.concat("ping", args)), IPolicies.Hold.NotListed);
    }

    function testAListedCallIsJudgedByTheWorstThatItCouldSpend() public {
        _list(STRANGER, "ping");
        Verdict memory verdict = _approval(STRANGER, "ping");
        verdict.bounds = _losing(address(token), 0, PER_DECISION + 1);
        _assertHold(verdict, IPolicies.Hold.OverDecisionLimit);
        verdict.bounds = _losing(PAYEE, 0, 1);
        _assertHold(verdict, IPolicies.Hold.NoBudget);

        verdict.bounds = _losing(ETH, 0, 1);
        verdict.action.value = PER_DECISION + 1;
        _assertHold(verdict, IPolicies.Hold.OverDecisionLimit);
        (verdict.action.value, verdict.action.allowanceToken, verdict.action.allowance) = (0, PAYEE, 1);
        _assertHold(verdict, IPolicies.Hold.NoBudget);
    }

    function testADisguisedTransferWaitsThoughListed(uint8 disguise) public {
        Verdict memory verdict = _payment(address(token), 1);
        _list(address(token), bytes4(verdict.action.data));
        disguise %= 4;
        if (disguise == 0) verdict.action.data = bytes.concat(verdict.action.data, hex"00");
        if (disguise == 1) verdict.action.data[4] = 0x01;
        if (disguise == 2) verdict.action.value = 1;
        if (disguise == 3) (verdict.action.allowanceToken, verdict.action.allowance) = (address(token), 1);
        _assertHold(verdict, IPolicies.Hold.NotListed);
    }

    function testStandingApprovalsWaitThoughListed() public {
        IPolicies.Hold hold = IPolicies.Hold.StandingApproval;
        _assertWaits(address(token), "approve(address,uint256)", hold);
        _assertWaits(address(token), "increaseAllowance(address,uint256)", hold);
        _assertWaits(STRANGER, "setApprovalForAll(address,bool)", hold);
        _assertWaits(STRANGER, "approve(address,address,uint160,uint48)", hold);
        _assertWaits(PERMIT2, "anything()", hold);
    }

    function testNftTransfersWaitThoughListed() public {
        IPolicies.Hold hold = IPolicies.Hold.NftTransfer;
        _assertWaits(STRANGER, "transferFrom(address,address,uint256)", hold);
        _assertWaits(STRANGER, "safeTransferFrom(address,address,uint256)", hold);
        _assertWaits(STRANGER, "safeTransferFrom(address,address,uint256,bytes)", hold);
        _assertWaits(STRANGER, "safeTransferFrom(address,address,uint256,uint256,bytes)", hold);
        _assertWaits(STRANGER, "safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)", hold);
    }

    function testCallsToAccountsAndQuoratesContractsWaitThoughListed() public {
        address sibling = registry.deployAccount(_mint("sibling"));
        address[7] memory targets = [
            account, sibling, address(registry), address(decisions), address(ledger), address(committees), address(grants)
        ];
        for (uint256 i; i < targets.length; ++i) {
            _assertWaits(targets[i], "anything()", IPolicies.Hold.ProtectedTarget);
        }
        Verdict memory payment = _payment(ETH, 1);
        payment.action.target = sibling;
        _assertHold(payment, IPolicies.Hold.None);
    }

    function _assertWaits(address target, string memory signature, IPolicies.Hold hold) private {
        bytes memory data = abi.encodeWithSignature(signature, PAYEE, 1);
        _list(target, bytes4(data));
        _assertHold(_approval(target, data), hold);
    }
}
