// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {IAgentRegistry} from "../interfaces/IAgentRegistry.sol";
import {IDecisions} from "../interfaces/IDecisions.sol";
import {IPolicies} from "../interfaces/IPolicies.sol";
import {Action, Bound, ETH} from "../interfaces/Types.sol";
import {Balances} from "../libraries/Balances.sol";
import {IRuns, Line, LineStatus} from "./interfaces/IRuns.sol";
import {Lines} from "./libraries/Lines.sol";
import {Payees} from "./libraries/Payees.sol";

/// @title Pays many lines from an agent's account, and keeps the keys of all lines, whoever funds them
/// @notice It holds nothing between calls, and takes tokens only from its caller.
contract Runs is IRuns, ReentrancyGuardTransient {
    using Lines for Line[];
    using Payees for address[];

    /// @notice The most lines in a run.
    uint256 public constant MAX_LINES = 200;

    /// @notice Where agents are looked up.
    IAgentRegistry public immutable registry;

    /// @notice Where policies, and the keys of decisions, are looked up.
    IDecisions public immutable decisions;

    /// @inheritdoc IRuns
    address public immutable mandates;

    /// @dev By the ID that a decision with the line's key would have. Like that, it outlasts a transfer.
    mapping(bytes32 id => uint256 blockNumber) private _paidAt;

    constructor(IAgentRegistry registry_, IDecisions decisions_, address mandates_) {
        registry = registry_;
        decisions = decisions_;
        mandates = mandates_;
    }

    /// @inheritdoc IRuns
    function pay(uint256 agentId, address token, Line[] calldata lines, Line[] calldata ethLines) external payable {
        IPolicies.Policy memory policy = decisions.getPolicy(agentId);
        // `Decisions` watches no token that lacks a budget, so a standing allowance of one could be spent unseen.
        require(lines.length == 0 || _hasBudget(policy, token), AssetHasNoBudget(token));
        require(ethLines.length == 0 || _hasBudget(policy, ETH), AssetHasNoBudget(ETH));
        _pay(agentId, token, lines, ethLines, _payeesOf(policy));
    }

    /// @inheritdoc IRuns
    function payConfirmed(uint256 agentId, address token, Line[] calldata lines, Line[] calldata ethLines)
        external
        payable
    {
        Action memory bare = Action(address(this), 0, abi.encodePacked(this.payConfirmed.selector), address(0), 0);
        IPolicies.Hold hold = decisions.preview(agentId, bare, new Bound[](0));
        require(hold == IPolicies.Hold.NotListed, ConfirmedRunsAreListed(agentId));
        _pay(agentId, token, lines, ethLines, _anyPayee());
    }

    /// @inheritdoc IRuns
    function record(uint256 agentId, address funder, address token, Line[] calldata lines) external {
        require(msg.sender == mandates, NotMandates(msg.sender));
        _requireCount(lines.length);
        _record(agentId, funder, token, lines, _anyPayee());
    }

    /// @inheritdoc IRuns
    function check(uint256 agentId, address token, Line[] calldata lines, Line[] calldata ethLines)
        external
        view
        returns (LineStatus[] memory statuses)
    {
        IPolicies.Policy memory policy = decisions.getPolicy(agentId);
        address[] memory payees = _payeesOf(policy);
        address account = registry.accountOf(agentId);
        statuses = new LineStatus[](lines.length + ethLines.length);
        for (uint256 i; i < statuses.length; ++i) {
            bool isEth = i >= lines.length;
            Line calldata line = isEth ? ethLines[i - lines.length] : lines[i];
            LineStatus status = _statusOf(_idOf(agentId, line.key), account, line.payee, line.amount);
            if (status != LineStatus.Payable) statuses[i] = status;
            else if (!_hasBudget(policy, isEth ? ETH : token)) statuses[i] = LineStatus.NoBudget;
            else if (!_allows(payees, line.payee)) statuses[i] = LineStatus.PayeeNotListed;
        }
    }

    /// @inheritdoc IRuns
    function statusesOf(uint256 agentId, address payer, Line[] calldata lines)
        external
        view
        returns (LineStatus[] memory statuses)
    {
        statuses = new LineStatus[](lines.length);
        for (uint256 i; i < lines.length; ++i) {
            Line calldata line = lines[i];
            statuses[i] = _statusOf(_idOf(agentId, line.key), payer, line.payee, line.amount);
        }
    }

    /// @inheritdoc IRuns
    function paidAt(uint256 agentId, bytes32 key) external view returns (uint256) {
        return _paidAt[_idOf(agentId, key)];
    }

    function _pay(uint256 agentId, address token, Line[] calldata lines, Line[] calldata ethLines, address[] memory payees)
        private
        nonReentrant
    {
        require(msg.sender == registry.accountOf(agentId), NotAccount(agentId, msg.sender));
        _requireCount(lines.length + ethLines.length);
        require((token == ETH) == (lines.length == 0), WrongToken(token));
        uint256 value = ethLines.total();
        require(msg.value == value, WrongValue(value, msg.value));

        _record(agentId, msg.sender, token, lines, payees);
        _record(agentId, msg.sender, ETH, ethLines, payees);

        uint256 ethLeft = msg.sender.balance;
        uint256 before = Balances.read(token, msg.sender);
        lines.pull(token, msg.sender);
        uint256 left = Balances.read(token, msg.sender);
        require(lines.length == 0 || left < before, NothingMoved(token));

        // Budgets see only the net change. So a payee's code must not hide what went out by bringing something in,
        // such as funds that have vested to the account.
        ethLines.sendEth();
        require(msg.sender.balance <= ethLeft, PaidBack(ETH));
        require(Balances.read(token, msg.sender) <= left, PaidBack(token));
    }

    function _record(uint256 agentId, address payer, address asset, Line[] calldata lines, address[] memory payees)
        private
    {
        bytes32 previous;
        for (uint256 i; i < lines.length; ++i) {
            (bytes32 key, address payee, uint256 amount) = lines.unsafeAt(i);
            require(previous < key, LineOutOfOrder(key));
            previous = key;

            bytes32 id = _idOf(agentId, key);
            LineStatus status = _statusOf(id, payer, payee, amount);
            if (status != LineStatus.Payable) _refuse(key, status);
            require(_allows(payees, payee), PayeeNotListed(payee));
            _paidAt[id] = block.number;
            emit Paid(agentId, key, payer, payee, asset, amount);
        }
    }

    /// @dev An open decision counts, since nothing could stop it from executing after the line was paid.
    function _statusOf(bytes32 id, address payer, address payee, uint256 amount) private view returns (LineStatus) {
        uint256 status = _decisionStatus(id);
        if (status == uint256(IDecisions.Status.Executed) || _paidAt[id] != 0) return LineStatus.Paid;
        if (status == uint256(IDecisions.Status.Approved) || status == uint256(IDecisions.Status.AwaitingHuman)) {
            return LineStatus.Open;
        }
        if (amount == 0 || payee == address(0) || payee == payer || payee == address(this) || payee == mandates) {
            return LineStatus.Invalid;
        }
        return LineStatus.Payable;
    }

    /// @dev `decisions.statusOf(id)`, without the memory that Solidity would allocate and check for every line.
    function _decisionStatus(bytes32 id) private view returns (uint256 status) {
        (uint256 target, bytes32 selector) = (uint160(address(decisions)), IDecisions.statusOf.selector);
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            mstore(0, selector)
            mstore(4, id)
            let success := staticcall(gas(), target, 0, 36, 0, 32)
            if iszero(and(success, eq(returndatasize(), 32))) { revert(0, 0) }
            status := mload(0)
        }
    }

    /// @dev Reading the whole list costs a third as much for each payee as `preview` does for each line.
    function _payeesOf(IPolicies.Policy memory policy) private pure returns (address[] memory) {
        return policy.anyPayee ? _anyPayee() : policy.payees.toSet();
    }

    /// @dev No set is this short.
    function _anyPayee() private pure returns (address[] memory) {
        return new address[](0);
    }

    function _allows(address[] memory payees, address payee) private pure returns (bool) {
        return payees.length == 0 || payees.has(payee);
    }

    function _hasBudget(IPolicies.Policy memory policy, address asset) private pure returns (bool) {
        for (uint256 i; i < policy.budgets.length; ++i) {
            if (policy.budgets[i].asset == asset) return true;
        }
        return false;
    }

    function _requireCount(uint256 count) private pure {
        require(count != 0 && count <= MAX_LINES, WrongLineCount(count, MAX_LINES));
    }

    function _refuse(bytes32 key, LineStatus status) private pure {
        if (status == LineStatus.Paid) revert LineAlreadyPaid(key);
        if (status == LineStatus.Open) revert LineHasOpenDecision(key);
        revert InvalidLine(key);
    }

    function _idOf(uint256 agentId, bytes32 key) private pure returns (bytes32) {
        return Hashes.efficientKeccak256(bytes32(agentId), key);
    }
}
