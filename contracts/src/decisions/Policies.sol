// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {SignedMath} from "@openzeppelin/contracts/utils/math/SignedMath.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {ERC6551AccountLib} from "erc6551/lib/ERC6551AccountLib.sol";
import {IAgentRegistry} from "../interfaces/IAgentRegistry.sol";
import {IPolicies} from "../interfaces/IPolicies.sol";
import {Action, Bound, ETH} from "../interfaces/Types.sol";
import {Budgets} from "../libraries/Budgets.sol";
import {Payloads} from "../libraries/Payloads.sol";

/// @title Each owner's policy, and what it says of an action
/// @notice Default deny. Nothing here trusts the action or its bounds: a stolen committee writes both.
abstract contract Policies is IPolicies {
    using Budgets for Budgets.Book;
    using EnumerableSet for EnumerableSet.AddressSet;
    using EnumerableSet for EnumerableSet.Bytes32Set;

    struct Rules {
        uint8 tokenCount;
        bool anyPayee;
        uint64 approver;
        Budgets.Book book;
        EnumerableSet.AddressSet payees;
        EnumerableSet.Bytes32Set calls;
    }

    /// @dev The size of an ERC-6551 account's proxy.
    uint256 private constant ACCOUNT_CODE_SIZE = 173;

    /// @notice Where agents are looked up.
    IAgentRegistry public immutable registry;

    address internal immutable _ledger;
    address private immutable _committees;
    address private immutable _grants;
    address private immutable _accountRegistry;
    address private immutable _accountImplementation;

    /// @dev Keyed by the number of transfers, so each transfer starts from nothing.
    mapping(uint256 agentId => mapping(uint32 transfers => Rules)) internal _rules;

    constructor(IAgentRegistry registry_, address ledger_, address grants_) {
        registry = registry_;
        _ledger = ledger_;
        _grants = grants_;
        _committees = address(registry_.committees());
        _accountRegistry = address(registry_.accountRegistry());
        _accountImplementation = registry_.accountImplementation();
    }

    /// @inheritdoc IPolicies
    function setPolicy(uint256 agentId, Policy calldata policy) external {
        Rules storage rules = _rulesOf(agentId);
        require(msg.sender == registry.ownerOf(agentId), IAgentRegistry.NotOwner(agentId, msg.sender));
        require(policy.approver == 0 || _mayApprove(agentId, policy.approver), InvalidApprover(policy.approver));

        rules.tokenCount = rules.book.write(policy.budgets);
        rules.anyPayee = policy.anyPayee;
        rules.approver = uint64(policy.approver);
        rules.payees.clear();
        for (uint256 i; i < policy.payees.length; ++i) {
            rules.payees.add(policy.payees[i]);
        }
        rules.calls.clear();
        for (uint256 i; i < policy.calls.length; ++i) {
            rules.calls.add(_callKey(policy.calls[i].target, policy.calls[i].selector));
        }
        emit PolicySet(agentId, policy);
    }

    /// @inheritdoc IPolicies
    function getPolicy(uint256 agentId) external view returns (Policy memory policy) {
        Rules storage rules = _rulesOf(agentId);
        policy.anyPayee = rules.anyPayee;
        policy.approver = rules.approver;
        policy.payees = rules.payees.values();
        policy.budgets = rules.book.read();
        policy.calls = new Call[](rules.calls.length());
        for (uint256 i; i < policy.calls.length; ++i) {
            bytes32 key = rules.calls.at(i);
            policy.calls[i] = Call(address(uint160(uint256(key))), bytes4(key));
        }
    }

    /// @inheritdoc IPolicies
    function spentOf(uint256 agentId, address asset) external view returns (uint128 spent, uint40 windowEnd) {
        return _rulesOf(agentId).book.openWindow(asset);
    }

    /// @inheritdoc IPolicies
    function preview(uint256 agentId, Action calldata action, Bound[] calldata bounds)
        external
        view
        returns (Hold)
    {
        _requireOrdered(bounds);
        Rules storage rules = _rulesOf(agentId);
        return action.target == address(0) ? Hold.None : _judge(rules, _accountOf(agentId), action, bounds);
    }

    /// @inheritdoc IPolicies
    function approverOf(uint256 agentId) public view returns (address holder, uint256 humanId, uint32 humanEpoch) {
        humanId = registry.humanOf(agentId);
        if (humanId == 0) humanId = _rulesOf(agentId).approver;
        if (humanId == 0) return (registry.ownerOf(agentId), 0, 0);
        return (registry.ownerOf(humanId), humanId, registry.standingOf(humanId).epoch);
    }

    /// @dev When this gives `None`, any movement within the bounds fits the budgets.
    function _judge(Rules storage rules, address account, Action calldata action, Bound[] calldata bounds)
        internal
        view
        returns (Hold hold)
    {
        if (_isProtected(action.target, account)) return Hold.ProtectedTarget;

        (bool isPayment, Payloads.Payment memory sent) = Payloads.asPayment(action);
        if (isPayment) {
            hold = rules.book.judge(sent.asset, sent.amount);
            if (hold != Hold.NoBudget && !rules.anyPayee && !rules.payees.contains(sent.payee)) {
                return Hold.PayeeNotListed;
            }
        } else {
            sent = Payloads.Payment(ETH, action.target, action.value);
            hold = _judgeCall(rules, account, action);
        }

        for (uint256 i; hold == Hold.None && i < bounds.length; ++i) {
            Bound calldata bound = bounds[i];
            if (bound.min >= 0) continue;
            uint256 loss = SignedMath.abs(bound.min);
            // What the payload sends has been judged already.
            if (bound.asset != sent.asset || loss > sent.amount) hold = rules.book.judge(bound.asset, loss);
        }
    }

    /// @dev The registry's `accountOf`, without the call.
    function _accountOf(uint256 agentId) internal view returns (address) {
        return ERC6551AccountLib.computeAddress(
            _accountRegistry, _accountImplementation, 0, block.chainid, address(registry), agentId
        );
    }

    function _requireOrdered(Bound[] calldata bounds) internal pure {
        address previous;
        for (uint256 i; i < bounds.length; ++i) {
            Bound calldata bound = bounds[i];
            address asset = bound.asset;
            require(bound.min <= bound.max && (i == 0 || previous < asset), InvalidBounds(i));
            previous = asset;
        }
    }

    /// @dev The kinds that always wait come before the list, so listing one changes nothing.
    function _judgeCall(Rules storage rules, address account, Action calldata action) private view returns (Hold) {
        bytes4 selector = bytes4(action.data);
        if (_isAgentAccount(action.target)) return Hold.ProtectedTarget;
        if (Payloads.isStandingApproval(action.target, selector)) return Hold.StandingApproval;
        if (Payloads.isNftTransfer(selector)) return Hold.NftTransfer;
        if (Payloads.isTokenTransfer(selector) || action.data.length < 4) return Hold.NotListed;
        if (!rules.calls.contains(_callKey(action.target, selector))) return Hold.NotListed;

        if (action.allowance != 0) {
            address token = action.allowanceToken;
            if (_isProtected(token, account)) return Hold.ProtectedTarget;
            if (token == ETH || !rules.book.has(token)) return Hold.NoBudget;
        }
        return action.value == 0 ? Hold.None : rules.book.judge(ETH, action.value);
    }

    function _isProtected(address target, address account) private view returns (bool) {
        return target == account || target == address(this) || target == address(registry) || target == _ledger
            || target == _committees || target == _grants;
    }

    /// @dev One agent may pay another, but not call its account: if it held that agent, it would command it.
    function _isAgentAccount(address target) private view returns (bool) {
        return target.code.length == ACCOUNT_CODE_SIZE
            && ERC6551AccountLib.implementation(target) == _accountImplementation;
    }

    function _mayApprove(uint256 agentId, uint256 humanId) private view returns (bool) {
        uint256 person = registry.humanOf(agentId);
        if (person != 0) return humanId == person;
        return humanId <= registry.totalAgents() && registry.standingOf(humanId).role == IAgentRegistry.Role.Human;
    }

    function _rulesOf(uint256 agentId) private view returns (Rules storage) {
        return _rules[agentId][registry.standingOf(agentId).transfers];
    }

    function _callKey(address target, bytes4 selector) private pure returns (bytes32) {
        return bytes32(selector) | bytes32(uint256(uint160(target)));
    }
}
